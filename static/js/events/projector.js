// Splits each slide into pages that the back row can read, and turns the pages of each event in turn.

const SECONDS_A_PAGE = 10;
const LARGEST_BRACKET = 3;
let pageNumber = 0;
let timer;

function splitIntoPages(slide) {
  const list = slide.querySelector(".flow");
  if (!list?.children.length) return [{ slide, items: [] }];
  const items = [...list.children];
  items.forEach((item) => (item.hidden = false));
  const fit = Math.max(1, Math.floor(list.clientHeight / items[0].offsetHeight));
  const columns = items.length > fit && innerWidth > innerHeight ? Number(list.dataset.columns) : 1;
  const count = Math.ceil(items.length / (fit * columns));
  const rows = Math.ceil(items.length / count / columns);
  list.style.setProperty("--columns", columns);
  list.style.setProperty("--rows", rows);
  const size = rows * columns;
  return Array.from({ length: count }, (_, n) => ({ slide, items: items.slice(n * size, (n + 1) * size) }));
}

function fitBracket(slide) {
  const bracket = slide.firstElementChild;
  const scale = Math.min(slide.clientWidth / bracket.scrollWidth, slide.clientHeight / bracket.scrollHeight);
  bracket.style.scale = Math.min(scale, LARGEST_BRACKET);
}

function draw() {
  const slides = [...document.querySelectorAll("[data-slide]")];
  const showOnly = (slide) => {
    slides.forEach((each) => (each.hidden = each !== slide));
    for (const screen of document.querySelectorAll(".screen")) screen.hidden = !screen.contains(slide);
  };
  const pages = slides.flatMap((slide) => (showOnly(slide), splitIntoPages(slide)));
  if (!pages.length) return;
  const number = ((pageNumber % pages.length) + pages.length) % pages.length;
  const { slide, items } = pages[number];
  showOnly(slide);
  for (const item of slide.querySelectorAll(".flow > li")) item.hidden = !items.includes(item);
  if ("fit" in slide.dataset) fitBracket(slide);
  const screen = slide.closest(".screen");
  const own = pages.filter((page) => screen.contains(page.slide));
  const paging = own.length > 1 ? ` · page ${own.indexOf(pages[number]) + 1} of ${own.length}` : "";
  screen.querySelector(".caption").textContent = slide.dataset.slide + paging;
}

function turnPage(by) {
  pageNumber += by;
  draw();
  clearTimeout(timer);
  timer = setTimeout(() => turnPage(1), SECONDS_A_PAGE * 1000);
}

document.addEventListener("keydown", ({ key }) => {
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
  if (by) turnPage(by);
});
document.querySelector("[data-full-screen]").addEventListener("click", ({ target }) => {
  document.documentElement.requestFullscreen?.();
  target.blur();
});
document.addEventListener("redraw", draw);
addEventListener("resize", draw);
turnPage(0);
