// See WordBox in wordbox.py.

function render({ model, el }) {
  const input = el.appendChild(document.createElement("input"));
  Object.assign(input, { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false });
  input.placeholder = input.ariaLabel = model.get("label");

  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.stopPropagation(); // or Shift+Enter would run the cell again, and lose the game
    if (input.value.trim()) model.send(input.value);
    input.value = "";
  });
  model.on("msg:custom", () => { input.value = ""; });

  // Done without waiting for the kernel, or JupyterLab would take the first letters as shortcuts.
  function takeKeyboard({ target }) {
    if (el.closest(".cs42-app")?.contains(target) && !target.closest(".widget-dropdown")) {
      input.focus({ preventScroll: true });
    }
  }
  document.addEventListener("click", takeKeyboard, true);
  return () => document.removeEventListener("click", takeKeyboard, true);
}

export default { render };
