// Keeps the keys that are pressed while replay.js loads. It is not a module, so it runs at once.
window.earlyKeys = [];
addEventListener("keydown", (event) => window.earlyKeys?.push(event));
