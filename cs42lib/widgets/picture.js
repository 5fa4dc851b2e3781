// See Picture in picture.py.

function render({ model, el }) {
  const image = el.appendChild(document.createElement("img"));
  function show() {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([model.get("png")], { type: "image/png" }));
  }
  function describe() {
    image.alt = model.get("alt");
  }
  model.on("change:png", show);
  model.on("change:alt", describe);
  show();
  describe();
  return () => URL.revokeObjectURL(image.src);
}

export default { render };
