// See WordBox in controls.py.

function render({ model, el }) {
  const input = el.appendChild(document.createElement("input"));
  Object.assign(input, { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false });
  input.placeholder = input.ariaLabel = model.get("label");

  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    if (input.value.trim()) model.send(input.value);
    input.value = "";
  });

  // Done here, without waiting for the kernel, so that the first letters typed aren't lost.
  function takeKeyboard({ target }) {
    if (target.closest?.(".cs42-then-type")?.closest(".cs42-app").contains(el)) input.focus();
  }
  document.addEventListener("click", takeKeyboard, true);
  return () => document.removeEventListener("click", takeKeyboard, true);
}

export default { render };
