// The browser's half of Screen in marking_app.py.

const BOXES = ["points", "comment"];

function render({ model, el }) {
  const box = (name) => el.querySelector(`[name=${name}]`);
  const queue = []; // A quick typist can be a student or two ahead of Python.
  let waiting = false;
  const list = document.createElement("select"); // It is made once, as a class can be large.
  list.name = "student";
  list.ariaLabel = "Student";

  function fillList() {
    const options = model.get("students").map(([name, late]) => new Option(late ? `${name} (late)` : name, name));
    list.replaceChildren(...options);
  }
  // The text of each box that was changed. Python knows what the others hold.
  function typed() {
    const changed = BOXES.filter((name) => box(name).value !== box(name).defaultValue);
    return Object.fromEntries(changed.map((name) => [name, box(name).value]));
  }
  function sendNext() {
    if (waiting || !queue.length) return;
    waiting = true;
    model.send(queue.shift());
  }
  function request(action, details = {}) {
    queue.push({ action, typed: typed(), ...details });
    for (const name of BOXES) box(name).value = box(name).defaultValue = "";
    if (box("together")) box("together").checked = false;
    box("points").focus();
    sendNext();
  }
  function save() {
    const isUnseen = waiting && !Object.keys(typed()).length;
    if (!isUnseen) request("save", { together: box("together")?.checked ?? false });
  }
  function selectPoints() {
    box("points").focus();
    box("points").select();
  }
  function show() {
    const { html, refused } = model.get("view");
    const begun = waiting && !refused ? typed() : {};
    const focused = el.querySelector(":is(textarea, [name=find]):focus")?.name;
    const sought = focused === "find" ? box("find").value : "";
    el.innerHTML = html;
    el.querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
    el.querySelector(".list").replaceWith(list);
    list.value = el.firstElementChild.dataset.student;
    waiting = false;
    if (refused) queue.length = 0; // The rest were meant for the students after this one.
    if (queue.length) for (const name of BOXES) box(name).value = box(name).defaultValue = "";
    for (const [name, text] of Object.entries(begun)) box(name).value = text;
    box("find").value = sought;
    if (focused && !refused) box(focused).focus();
    else if ("points" in begun) box("points").focus();
    else selectPoints();
    sendNext();
  }
  function scrollSource(pages) {
    const source = el.querySelector("[aria-label=Source]");
    source.scrollBy(0, pages * source.clientHeight * 0.8);
  }
  // What a key does in the box that has the focus, if it does anything of ours.
  function actionOf({ key, shiftKey, repeat, target }) {
    if (key === "PageDown" || key === "PageUp") return () => scrollSource(key === "PageUp" ? -1 : 1);
    if (target.name === "find") {
      return { Enter: () => request("find", { text: target.value }), Escape: selectPoints }[key];
    }
    if (key === "Enter" && !shiftKey && target.matches("input, textarea")) return () => repeat || save();
    if (target.name !== "points") return undefined;
    return {
      ArrowUp: () => request("back"),
      ArrowDown: () => request("next"),
      "/": () => box("find").focus(),
      a: () => waiting || box("together")?.click(),
    }[key];
  }

  el.addEventListener("keydown", (event) => {
    const action = !(event.isComposing || event.ctrlKey || event.metaKey) && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  list.addEventListener("change", () => request("go", { student: list.value, part: el.firstElementChild.dataset.part }));
  el.addEventListener("click", ({ target }) => {
    const { action, student, part, points, comment } = target.closest("button")?.dataset ?? {};
    if (action === "save") save();
    else if (action === "use comment") {
      box("points").value ||= points;
      box("comment").value = `${box("comment").value} ${comment}`.trim();
      selectPoints();
    } else if (action) request(action, { student, part });
    else if (target.name === "together") box("points").focus();
  });
  model.on("change:students", fillList);
  model.on("change:view", show);
  fillList();
  show();
  // The view is rendered before it is on the page, where it can't take the focus yet.
  new ResizeObserver((_, observer) => {
    if (!el.offsetHeight) return;
    selectPoints();
    observer.disconnect();
  }).observe(el);
}

export default { render };
