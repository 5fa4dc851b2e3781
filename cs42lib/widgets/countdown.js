// See Countdown in countdown.py.

const TICK_MS = 100;
const ASK_AGAIN_MS = 1000;
const LOW_SECONDS = 10;

function render({ model, el }) {
  el.innerHTML = `<div class="cs42-track"><div class="cs42-bar"></div></div>
    <span role="timer" aria-label="Time left"></span>`;
  const bar = el.querySelector(".cs42-bar");
  const digits = el.querySelector("span");
  let deadline, timer, askedAt;

  function tick() {
    const now = performance.now();
    const running = model.get("running");
    const left = running ? Math.max(0, deadline - now) / 1000 : model.get("remaining");
    digits.textContent = `${left.toFixed(1)} s`;
    bar.style.width = `${(100 * left) / model.get("limit")}%`;
    el.classList.toggle("cs42-low", running && left < LOW_SECONDS);
    if (running && left === 0 && now - askedAt > ASK_AGAIN_MS) {
      askedAt = now;
      model.send("check");
    }
  }

  function restart() {
    clearInterval(timer);
    deadline = performance.now() + 1000 * model.get("remaining");
    askedAt = -Infinity;
    if (model.get("running")) timer = setInterval(tick, TICK_MS);
    tick();
  }

  for (const name of ["limit", "remaining", "running"]) model.on(`change:${name}`, restart);
  restart();
  if (model.get("running")) model.send("check"); // this view may be younger than `remaining`
  return () => clearInterval(timer);
}

export default { render };
