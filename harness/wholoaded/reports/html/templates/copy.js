// A page that is served over plain HTTP has no navigator.clipboard. There the text is copied by
// selecting the element that `show` gives.
async function copy(text, show) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    getSelection().selectAllChildren(show());
    return document.execCommand("copy");
  }
}

function copyBlock({ previousElementSibling: block }) {
  return copy(block.textContent, () => block);
}

// The link holds nothing of the view, so no search, switch or other fold can hide its case.
async function copyLink(button) {
  const id = encodeURIComponent(button.closest(".case").id).replaceAll("%2F", "/");
  const link = new URL(`#${id}`, location.href).href;
  const shown = document.querySelector(".address") ?? document.createElement("code");
  Object.assign(shown, { className: "address", textContent: link });
  const isCopied = await copy(link, () => (button.after(shown), shown));
  if (isCopied) shown.remove();
  return isCopied;
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".copy, .link")) return;
  const [label, action] = target.matches(".link") ? ["Copy link", copyLink] : ["Copy", copyBlock];
  target.textContent = (await action(target)) ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (target.textContent = label), 2000);
});
