// The view is what follows # in the address: the search `q`, the switches, the chosen `unit`, and
// the folds that the reader has set `open` or `shut`. The controls change it, and it is then drawn.
const [filters, search, count, nothing] = ["filters", "search", "count", "nothing"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const [switches, restoreButton] = [all("[role=switch]"), document.querySelector(".restore")];
const NARROWING = ["q", "unit", "differs", "wrong"];
// A long page is drawn when the typing pauses, so that it does not hold up the keys.
const IS_LONG = items.flatMap(({ lists }) => lists.flatMap(({ rows }) => rows)).length > 5000;
let view;
let timer;
let isTyping = false;

const isNarrowed = () => NARROWING.some((name) => view.has(name));

function draw() {
  const [query, unit] = [view.get("q") ?? "", view.get("unit")];
  if (search.value !== query) search.value = query;
  for (const each of switches) each.checked = view.has(each.id);
  restoreButton.hidden = !isNarrowed();
  main.classList.toggle("narrowed", isNarrowed());
  if (pictureFold) {
    drawChosen(unit);
    drawNamed(wordsOf(view), goTo);
  }
  const found = filter(view);
  count.value = isNarrowed() ? `${number(found)} of ${number(items.length)} shown` : "";
  nothing.hidden = found > 0 || !isNarrowed();
  nothing.textContent = whyNothing(query.trim(), unit);
}

function whyNothing(query, unit) {
  if (!query) return unit ? `${unit} has no findings.` : "No case is left with these switches on.";
  const within = unit ? ` of ${unit}` : view.has("differs") || view.has("wrong") ? " that the switches leave" : "";
  const canLookInside = switches.some((each) => each.id === "inside" && !each.checked);
  const what = linesNamed(wordsOf(view)).length ? "No finding" : "Nothing";
  return `${what}${within} matches “${query}”.${canLookInside ? " Try “Search inside cases”." : ""}`;
}

// Sets each key, or removes it if its value is empty. The keystrokes of one search are one step back.
function change(values, byTyping = false) {
  for (const [name, value] of Object.entries(values)) {
    view.delete(name);
    for (const each of [value].flat().filter(Boolean)) view.append(name, each);
  }
  const address = `#${view}`.replace(/%2F|%3A|%40/g, decodeURIComponent);
  history[byTyping && isTyping ? "replaceState" : "pushState"]("visited", "", address);
  isTyping = byTyping;
  clearTimeout(timer);
  if (byTyping && IS_LONG) timer = setTimeout(draw, 200);
  else draw();
}

function readAddress() {
  const hash = location.hash.slice(1);
  view = new URLSearchParams(hash && !hash.includes("=") ? `open=${hash}` : hash);
  isTyping = false;
  draw();
  // On a reload or Back, the browser knows where the reader was.
  if (!history.state) scrollToLastOpened();
  history.replaceState("visited", "");
}

// A set-up stays open in the address when its case is closed, and cannot be seen then.
function scrollToLastOpened() {
  const opened = view.getAll("open").map((key) => folds.get(key)?.element);
  const last = opened.findLast((each) => each?.checkVisibility());
  const head = last?.closest(".matrix")?.tHead;
  if (head) {
    // The runtimes' headings stick to the top, and many of them take several lines.
    const covered = parseFloat(getComputedStyle(head).top) + head.offsetHeight;
    document.documentElement.style.setProperty("--covered", `${covered}px`);
  }
  (last?.closest(".case") ?? last)?.scrollIntoView();
}

function toggle({ open, dataset: { fold: key } }) {
  const others = (name) => view.getAll(name).filter((each) => each !== key);
  const isUsual = folds.get(key).usual === !open && !view.has("q") && !view.has("unit");
  const values = { open: others("open"), shut: others("shut") };
  if (!isUsual) values[open ? "shut" : "open"].push(key);
  change(values);
}

function restore() {
  if (isNarrowed()) change(Object.fromEntries(NARROWING.map((name) => [name, ""])));
}

// The findings start again from their top, and the picture stays where it is on the screen.
function toggleLine({ dataset: { unit } }) {
  const { top } = pictureFold.parentElement.getBoundingClientRect();
  change({ unit: view.get("unit") !== unit && unit, shut: [] });
  scrollBy(0, main.getBoundingClientRect().top - top);
}

function goTo(line) {
  change({ q: "", unit: line.dataset.unit, shut: [] });
  line.focus();
}

search.addEventListener("input", () => {
  shownWhole.clear();
  change({ q: search.value, shut: [] }, true);
});
search.addEventListener("change", () => (isTyping = false));
for (const each of switches) each.addEventListener("input", () => change({ [each.id]: each.checked && "on" }));
restoreButton.addEventListener("click", restore);
for (const line of lines) {
  // The second click of a double click would undo the first.
  line.addEventListener("click", ({ detail: clicks }) => clicks < 2 && toggleLine(line));
}
document.addEventListener("click", (event) => {
  const fold = event.target.closest("[data-fold] > summary")?.parentElement;
  if (!fold) return;
  event.preventDefault();
  toggle(fold);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    event.preventDefault();
    restore();
  } else if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});
window.addEventListener("popstate", readAddress);

document.body.classList.add("scripted");
filters.hidden = !items.length && !lines.length;
readAddress();
