// The browser's half of Screen in marking_app.py.

function render({ model, el }) {
  const box = (name) => el.querySelector(`[name=${name}]`);
  const typed = () => ({ points: box("points").value, comment: box("comment").value });
  const type = ({ points, comment }) => ([box("points").value, box("comment").value] = [points, comment]);
  const blank = ({ points, comment }) => !points && !comment;
  const queue = []; // A quick typist can be a student or two ahead of Python.
  let waiting = false;

  function send(request) {
    if (request) queue.push(request);
    if (waiting || !queue.length) return;
    waiting = true;
    model.send(queue.shift());
  }
  function selectPoints() {
    box("points").focus();
    box("points").select();
  }
  function go(student, part) {
    type({ points: "", comment: "" });
    send({ student, part });
  }
  function save() {
    if (!(waiting && blank(typed()))) send(typed());
    type({ points: "", comment: "" });
    box("points").focus();
  }
  function show() {
    const { html, unsaved } = model.get("view");
    const begun = waiting && typed(), focused = el.querySelector("textarea:focus") ? "comment" : "points";
    el.innerHTML = html;
    el.querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
    waiting = false;
    if (unsaved) queue.length = 0; // The rest were meant for the students after this one.
    if (queue.length || (!unsaved && begun && !blank(begun))) {
      type(begun);
      box(focused).focus();
    } else {
      if (unsaved) type(unsaved);
      selectPoints();
    }
    send();
  }

  el.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("input, textarea")) return;
    event.preventDefault();
    if (!event.repeat) save();
  });
  el.addEventListener("change", ({ target }) => target.name === "student" && go(target.value, target.dataset.part));
  el.addEventListener("click", ({ target }) => {
    const data = target.closest("button")?.dataset ?? {};
    if ("save" in data) save();
    if ("student" in data) go(data.student, data.part);
    if ("comment" in data) {
      const { points, comment } = typed();
      type({ points: points || data.points, comment: `${comment} ${data.comment}`.trim() });
      selectPoints();
    }
  });
  model.on("change:view", show);
  show();
  // The view is rendered before it is on the page, where it can't take the focus yet.
  new ResizeObserver((_, observer) => {
    if (!el.offsetHeight) return;
    selectPoints();
    observer.disconnect();
  }).observe(el);
}

export default { render };
