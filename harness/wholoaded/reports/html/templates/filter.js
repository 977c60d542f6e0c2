// Shows the items, the rows and the folds that a view asks for. page.js says what a view is.

// Laying out rows is what takes time. A list shows so many until the rest are asked for, and a
// search opens folds until it shows so many.
const [MOST_ROWS, MOST_HITS] = [1000, 200];

const entry = (element) => ({ element, units: JSON.parse(element.dataset.units ?? "null") });
const items = all(".item").map((element) => ({
  ...entry(element),
  lists: all(".rows", element).map((list) => ({
    list,
    rows: [...list.children].map((row) => ({ ...entry(row), text: row.textContent.toLowerCase() })),
  })),
}));
const folds = new Map(all("[data-fold]").map((each) => [each.dataset.fold, { element: each, usual: each.open }]));
const [sections, cardLists, examples] = [all("section"), all(".cards"), all(".examples")];
const shownIn = new Map();
const moreButtons = new Map();
const shownWhole = new Set();

const wordsOf = (view) => (view.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
const belongs = ({ units }, unit) => !unit || !units || units.includes(unit);
const hasAll = (text, words) => words.every((word) => text.includes(word));

// An item's text beside its rows. The inside of a closed case counts only on request.
function ownTexts(item, view) {
  const isClosed = (key) => key && !view.has("inside") && !view.has("open", key);
  return textsIn(item.element, (each) => each.matches(".rows") || isClosed(each.dataset.in));
}

// The rows to show of each list, or null to hide the item. Those that hold every word come first;
// failing that, the item's own text may supply some of the words, or all.
function match(item, view, words) {
  const unit = view.get("unit");
  const isOff = (name) => view.has(name) && !item.element.classList.contains(name);
  if (!belongs(item, unit) || isOff("differs") || isOff("wrong")) return null;
  const holding = (wanted) =>
    item.lists.map(({ rows }) => rows.filter((row) => belongs(row, unit) && hasAll(row.text, wanted)));
  const whole = holding(words);
  if (!words.length || whole.some((rows) => rows.length)) return { item, lists: whole, inRows: true };
  const own = ownTexts(item, view).map((node) => node.data).join(" ").toLowerCase();
  const rest = words.filter((word) => !own.includes(word));
  const lists = holding(rest);
  return !rest.length || lists.some((rows) => rows.length) ? { item, lists, inRows: rest.length > 0 } : null;
}

// Shows the first of the `wanted` children of a list, and a button for the rest.
function showFirst(list, wanted, most, redraw) {
  const shown = new Set(shownWhole.has(list) ? wanted : wanted.slice(0, most));
  for (const each of shownIn.get(list) ?? list.children) each.toggleAttribute("hidden", !shown.has(each));
  for (const each of shown) each.removeAttribute("hidden");
  shownIn.set(list, shown);
  moreButtons.get(list)?.remove();
  if (shown.size === wanted.length) return;
  const button = Object.assign(document.createElement("button"), { className: "rest" });
  button.textContent = `Show the other ${number(wanted.length - shown.size)}`;
  button.addEventListener("click", () => {
    shownWhole.add(list);
    redraw();
  });
  (list.closest("table") ?? list).after(button);
  moreButtons.set(list, button);
}

function showRows({ item, lists }, most, redraw) {
  item.lists.forEach(({ list, rows }, n) => {
    showFirst(list, lists[n].map((row) => row.element), most, redraw);
    const count = list.closest("details")?.querySelector("summary output");
    if (count) count.value = lists[n].length < rows.length ? `${number(lists[n].length)} of ` : "";
  });
}

function showExamples(unit) {
  for (const { children } of examples) {
    [...children].forEach((each, n) => each.toggleAttribute("hidden", unit ? each.dataset.example !== unit : n > 0));
  }
}

// The keys of the folds that hide a node while they are closed.
function foldsOver(node) {
  const keys = [];
  for (let child = node; child.parentElement; child = child.parentElement) {
    const { fold, in: inside } = child.parentElement.dataset;
    keys.push(inside, child.nodeName !== "SUMMARY" && fold);
  }
  return keys.filter(Boolean);
}

function foldsOverHits(found, view, words) {
  const hits = found.map(({ item }) => item.element);
  let room = MOST_HITS;
  for (const { item, lists, inRows } of found) {
    if (room <= 0) break;
    if (!words.length) {
      // Choosing a unit opens its cards, but not those of information, which can be very long.
      if (item.element.closest("[data-fold=info]")) continue;
      hits.push(item.element.lastElementChild);
    }
    const isHit = (node) => words.some((word) => node.data.toLowerCase().includes(word));
    hits.push(...ownTexts(item, view).filter(isHit));
    if (inRows) hits.push(...item.lists.filter((_, n) => lists[n].length).map(({ list }) => list));
    room -= 1 + lists.flat().length;
  }
  return new Set(hits.flatMap(foldsOver));
}

function isFolded(element) {
  const parent = element.parentElement;
  if (element.dataset.in) return !folds.get(element.dataset.in).element.open;
  return parent.nodeName === "DETAILS" && !parent.open && element.nodeName !== "SUMMARY";
}

// Returns how many items match.
function filter(view) {
  const [words, unit] = [wordsOf(view), view.get("unit")];
  const most = words.length ? MOST_HITS : MOST_ROWS;
  const redraw = () => filter(view);
  unmark();
  showExamples(unit);
  const matches = items.map((item) => match(item, view, words)).filter(Boolean);
  const wanted = new Set(matches.map(({ item }) => item.element));
  for (const { element } of items) {
    if (!element.parentElement.matches(".cards")) element.hidden = !wanted.has(element);
  }
  for (const list of cardLists) {
    showFirst(list, [...list.children].filter((each) => wanted.has(each)), most, redraw);
  }
  const shown = matches.filter(({ item }) => !item.element.hidden);
  const inUse = new Set(shown.map(({ item }) => item.element.closest("section")));
  for (const each of sections) each.hidden = !inUse.has(each);
  for (const each of shown) showRows(each, most, redraw);
  const opened = words.length || unit ? foldsOverHits(shown, view, words) : new Set();
  const [open, shut] = [new Set(view.getAll("open")), new Set(view.getAll("shut"))];
  for (const [key, { element, usual }] of folds) {
    element.toggleAttribute("open", open.has(key) || (!shut.has(key) && (usual || opened.has(key))));
  }
  if (words.length) mark(shown.flatMap(({ item }) => textsIn(item.element, isFolded)), words);
  return matches.length;
}
