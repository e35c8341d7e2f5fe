// Not a module, so that it runs before the first paint.
try {
  // The admin keeps its theme under the same key, and writes "auto" for the system's.
  const { theme } = localStorage;
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked, so the system's theme applies.
}
