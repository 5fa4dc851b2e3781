// See Panel in panel.py.

const MAX_CHARACTERS = 2e6; // Jupyter drops the connection for a message of over 10 MB

async function copy(button) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(button.dataset.copy);
  } else { // a page served over plain http has no clipboard
    const fill = (event) => {
      event.clipboardData.setData("text/plain", button.dataset.copy);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    document.execCommand("copy");
  }
}

function render({ model, el }) {
  el.classList.add("tex2jax_ignore", "mathjax_ignore"); // dollar signs are not formulas
  const parts = () => [...el.querySelectorAll("[data-act]")];

  function show() {
    const place = parts().indexOf(document.activeElement);
    el.innerHTML = model.get("value");
    const next = parts()[place] ?? parts()[0] ?? el.querySelector("[tabindex]");
    if (place >= 0) next?.focus({ preventScroll: true });
    for (const box of el.querySelectorAll(".cs42-follows")) {
      const now = box.querySelector("mark");
      if (now) box.scrollTop = now.offsetTop + (now.closest("td")?.offsetTop ?? 0) - box.clientHeight / 3;
    }
  }
  el.addEventListener("click", ({ target, detail }) => {
    if (target.dataset.copy !== undefined) {
      copy(target).then(() => "Copied", () => "Not allowed").then((news) => {
        target.textContent = news;
        setTimeout(() => (target.textContent = "Copy"), 1500);
      });
    }
    const part = target.closest("[data-act]");
    if (!part) return;
    if (part.dataset.act === "open") {
      if (detail && String(getSelection()).length > 1 && el.contains(getSelection().anchorNode)) return;
      // Marked here and not by Python, so that the text keeps its selection and its scrolling.
      for (const other of parts()) other.setAttribute("aria-pressed", other === part);
    }
    const value = part.dataset.value ?? el.querySelector("textarea").value;
    model.send([part.dataset.act, value.length > MAX_CHARACTERS ? null : value]);
  });
  el.addEventListener("keydown", (event) => {
    if (!event.target.matches("span[data-act]") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    event.target.click();
  });
  model.on("change:value", show);
  model.on("msg:custom", show);
  show();
}

export default { render };
