// Reads and marks the text on the page.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const number = new Intl.NumberFormat("en").format;

// `content` is a node, or a string that stays text.
function create(tag, content) {
  const element = document.createElement(tag);
  element.append(content);
  return element;
}

// The text nodes below an element, but for those in a control, or in what is hidden or `skipped`.
function textsIn(element, skipped, found = []) {
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE) found.push(node);
    else if (!node.matches("[hidden], button, .count") && !skipped(node)) textsIn(node, skipped, found);
  }
  return found;
}

let marks = [];

function marked(text) {
  marks.push(create("mark", text));
  return marks.at(-1);
}

function mark(nodes, words) {
  const longestFirst = [...words].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(${longestFirst.map((word) => word.replace(/[^\w]/g, "\\$&")).join("|")})`, "i");
  for (const node of nodes) {
    const pieces = node.data.split(pattern);
    if (pieces.length > 1) node.replaceWith(...pieces.map((text, n) => (n % 2 ? marked(text) : text)));
  }
}

function unmark() {
  const parents = new Set(marks.map((each) => each.parentNode));
  for (const each of marks) each.replaceWith(each.textContent);
  for (const each of parents) each.normalize();
  marks = [];
}
