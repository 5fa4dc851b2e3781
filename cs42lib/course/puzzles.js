// See Board in puzzles.py.

const MAX_DEPTH = 5;
const INDENT_PIXELS = 31; // four characters of the font that puzzles.css sets
const MOVES = {
  ArrowUp: { sign: "↑", label: "Move up", down: -1, right: 0 },
  ArrowDown: { sign: "↓", label: "Move down", down: 1, right: 0 },
  ArrowLeft: { sign: "←", label: "Indent less", down: 0, right: -1 },
  ArrowRight: { sign: "→", label: "Indent more", down: 0, right: 1 },
};

function add(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

function render({ model, el }) {
  el.classList.add("cs42-puzzle");
  add(el, "pre", model.get("head"));
  const list = add(el, "ol");
  const [code, copy] = [add(el, "pre"), add(el, "button", "Copy the code")];
  code.className = "cs42-code";
  copy.className = "jupyter-button mod-primary";
  const position = (block) => model.get("rows").findIndex(([number]) => number === block);
  const depth = (block) => model.get("rows")[position(block)][1];

  function move(block, to, newDepth) {
    const rows = model.get("rows").filter(([number]) => number !== block);
    rows.splice(Math.max(to, 0), 0, [block, Math.min(Math.max(newDepth, 0), MAX_DEPTH)]);
    model.set("rows", rows);
    model.save_changes();
    items[block].focus({ preventScroll: true });
  }

  function drag(block, start) {
    if (start.button || start.target.closest("button")) return;
    const firstDepth = depth(block);
    const listening = new AbortController();
    const follow = (event) => {
      const middle = (box) => box.top + box.height / 2;
      const others = items.filter((item) => item !== items[block]);
      const above = others.filter((item) => middle(item.getBoundingClientRect()) < event.clientY);
      const steps = Math.round((event.clientX - start.clientX) / INDENT_PIXELS);
      move(block, above.length, firstDepth + steps);
    };
    window.addEventListener("pointermove", follow, { signal: listening.signal });
    for (const end of ["pointerup", "pointercancel"]) {
      window.addEventListener(end, () => listening.abort(), { signal: listening.signal });
    }
  }

  const items = model.get("blocks").map((text, block) => {
    const item = add(list, "li");
    const step = ({ down, right }) => move(block, position(block) + down, depth(block) + right);
    add(item, "pre", text);
    for (const way of Object.values(MOVES)) {
      const settings = { title: way.label, ariaLabel: way.label, tabIndex: -1 };
      Object.assign(add(item, "button", way.sign), settings).onclick = () => step(way);
    }
    item.tabIndex = 0;
    item.onpointerdown = (event) => drag(block, event);
    item.onkeydown = (event) => {
      if (!(event.key in MOVES)) return;
      event.preventDefault();
      step(MOVES[event.key]);
    };
    return item;
  });

  copy.onclick = () => {
    getSelection().selectAllChildren(code);
    if (document.execCommand("copy")) copy.textContent = "Copied"; // this works without https too
  };

  function draw() {
    model.get("rows").forEach(([block, blockDepth], n) => {
      if (list.children[n] !== items[block]) list.insertBefore(items[block], list.children[n]);
      items[block].style.marginLeft = `${(blockDepth + 1) * INDENT_PIXELS}px`;
      items[block].ariaDescription = `Position ${n + 1}, indented ${blockDepth + 1} times`;
    });
    code.textContent = model.get("code");
    code.hidden = copy.hidden = !model.get("code");
    copy.textContent = "Copy the code";
  }
  model.on("change:rows change:code", draw);
  draw();
}

export default { render };
