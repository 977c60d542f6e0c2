// A page that is served over plain HTTP has no navigator.clipboard, so the selection is copied there.
async function copy(block) {
  try {
    await navigator.clipboard.writeText(block.textContent);
    return true;
  } catch {
    getSelection().selectAllChildren(block);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".copy")) return;
  target.textContent = (await copy(target.previousElementSibling)) ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (target.textContent = "Copy"), 2000);
});
