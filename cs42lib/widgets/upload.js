// See Upload in upload.py.

const PIECE_BYTES = 2 ** 20;

async function send(model, file) {
  const { name, size } = file;
  const none = new ArrayBuffer(0);
  const data = size > model.get("max_bytes") ? none : await file.arrayBuffer().catch(() => none);
  for (let offset = 0, last = false; !last; offset += PIECE_BYTES) {
    last = offset + PIECE_BYTES >= data.byteLength;
    const buffers = data.byteLength ? [data.slice(offset, offset + PIECE_BYTES)] : [];
    model.send({ name, size, offset, last }, undefined, buffers);
  }
}

function render({ model, el }) {
  el.innerHTML = '<button class="jupyter-button"></button><input type="file" hidden>';
  const [button, input] = el.children;
  button.textContent = model.get("label");
  input.accept = model.get("accept");
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (file) await send(model, file);
    input.value = ""; // or choosing the same file again would do nothing
  });
}

export default { render };
