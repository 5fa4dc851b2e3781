// Mends what stock widgets lack inside one app. See BrowserSetup in frame.py.

const CLICKABLE = "button, label, summary, [type=checkbox], [role=button], [role=application], [data-act]";
const TEXT_BOX = "textarea, input:not([type=checkbox])";
const LAST_WORDS = ["restarting", "autorestarting", "terminating", "dead"]; // a kernel's statuses
const PAUSE_MS = 600;
const TREMBLE_MS = 250;
const BUSY_MS = 1000, STUCK_MS = 10000; // without an answer from Python
const BUSY = "Python is busy, or waiting for input. Answer the input box, or press ■ to stop the cell.";
const STUCK = "If ■ does nothing, save, restart the kernel and run the lesson's first cell, where resume brings your work back.";

function nameControls(app) {
  for (const handle of app.querySelectorAll('[role="slider"]:not([aria-label])')) {
    const label = handle.closest(".widget-slider").querySelector("label").textContent;
    if (label) handle.setAttribute("aria-label", label);
  }
  app.querySelector(".cs42-message:not([role])")?.setAttribute("role", "status");
}

// To Jupyter, "3" on a dropdown means "turn this cell into a heading", and "x" cuts it. Notebook 7
// hears a key before the app does, and obeys only a mark on the very element that has the focus.
function keepKeystrokes(app, signal) {
  const ours = ({ ctrlKey, metaKey, shiftKey, key, target }) =>
    !(ctrlKey || metaKey || key === "Escape" || (shiftKey && key === "Enter" && !target.matches(TEXT_BOX)));
  addEventListener("keydown", (event) => {
    if (app.contains(event.target)) event.target.toggleAttribute("data-lm-suppress-shortcuts", ours(event));
  }, { capture: true, signal });
  app.addEventListener("keydown", (event) => ours(event) && event.stopPropagation(), { signal });
}

// The second half of a double click does nothing, wherever it lands once the first has done its
// work. Someone who keeps on clicking at a steady pace is heard. Keys give a detail of 0.
function clickOnce(app, signal) {
  const clickable = (part) =>
    app.contains(part) && (part.closest(CLICKABLE) || getComputedStyle(part).cursor === "pointer");
  let first = {}, last = 0, repeat = false;
  function sift(event) {
    const { type, target, detail, timeStamp } = event;
    if (type === "mousedown") {
      repeat = detail === 2 || (detail > 2 && timeStamp - last < TREMBLE_MS);
      last = timeStamp;
      if (!repeat) first = { acted: clickable(target), button: target.closest("button") };
    }
    // A press is let through unless it follows a button's, so that it can still select a word.
    const unwanted = type === "mousedown" ? first.acted && first.button : first.acted || clickable(target);
    if (!(repeat && detail && unwanted)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ["mousedown", "click", "dblclick"]) addEventListener(type, sift, { capture: true, signal });
}

// Greys the app out, under a notice, while its kernel is out of reach or once that has ended.
function watchKernel(app, notice, kernel, signal) {
  const again = app.matches(".cs42-projected") ? "Reload the page" : "Run its cell again";
  let ended = false, timer;
  function show() {
    const gone = ended || kernel.connectionStatus !== "connected";
    app.classList.toggle("cs42-gone", gone);
    for (const part of app.children) part.inert = gone && !part.contains(notice);
    notice.textContent = ended ? `This app has stopped, as its Python kernel has gone. ${again} to start it afresh.`
      : gone ? "This app has lost touch with Python. Is Jupyter still running in its terminal?" : "";
  }
  function end() {
    ended = true;
    show();
  }
  const listeners = {
    disposed: end,
    statusChanged: (_, status) => LAST_WORDS.includes(status) && end(),
    iopubMessage: (_, { header }) => header.msg_type === "shutdown_reply" && end(), // from another tab
    connectionStatusChanged: () => { // a moment's break isn't worth a notice
      clearTimeout(timer);
      timer = setTimeout(show, PAUSE_MS);
    },
  };
  for (const [name, listener] of Object.entries(listeners)) {
    kernel[name].connect(listener);
    signal.addEventListener("abort", () => kernel[name].disconnect(listener));
  }
}

// Sends the version before each press, and shows the banner while Python doesn't answer.
function watchAnswers(app, banner, model, signal) {
  const texts = app.matches(".cs42-projected") ? ["Python is busy.", "If this lasts, reload the page."] : [BUSY, STUCK];
  let unanswered = false, timers = [], followUp;
  function ask() {
    if (!unanswered) timers = [
      setTimeout(() => (banner.textContent = texts[0]), BUSY_MS),
      setTimeout(() => (banner.textContent = texts.join(" ")), STUCK_MS),
    ];
    unanswered = true;
    model.send(banner.textContent ? -1 : model.get("version")); // -1 is older than any version
  }
  function askNowAndLater(event) { // later, in case this very press is what makes Python busy
    if (!unanswered || !(event?.repeat || event?.type === "wheel")) ask();
    clearTimeout(followUp);
    followUp = setTimeout(() => app.matches(".cs42-gone") || ask(), BUSY_MS);
  }
  model.on("msg:custom", () => {
    unanswered = false;
    timers.forEach(clearTimeout);
    banner.textContent = "";
  });
  for (const type of ["pointerdown", "click", "keydown", "change", "wheel"]) {
    app.addEventListener(type, askNowAndLater, { capture: true, passive: true, signal });
  }
  signal.addEventListener("abort", () => [...timers, followUp].forEach(clearTimeout));
  askNowAndLater();
}

// A stock slider's End key goes to the maximum that it had at first, even if that has changed.
function slideToEnd(event) {
  const slider = event.target.closest(".noUi-target")?.noUiSlider;
  if (!slider || event.key !== "End") return;
  event.preventDefault();
  event.stopPropagation();
  slider.set(slider.options.range.max);
}

// For `cs42 present`: enlarge the app until it fills the window's width or its height.
function project(app) {
  const fit = () => {
    app.style.setProperty("--cs42-window-height", `${Math.floor((app.offsetWidth * innerHeight) / innerWidth)}px`);
    app.style.zoom = Math.min(innerWidth / app.offsetWidth, innerHeight / app.offsetHeight);
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(app);
  addEventListener("resize", fit);
}

function render({ model, el }) {
  const style = (id, textContent) => Object.assign(document.createElement("style"), { id, textContent });
  // Once for the page, and first, so that each app's own rules win a tie.
  document.getElementById("cs42-frame")?.remove();
  document.body.prepend(style("cs42-frame", model.get("frame")));
  const notice = Object.assign(document.createElement("p"), { role: "alert" });
  const banner = Object.assign(document.createElement("div"), { className: "cs42-busy", ariaLive: "polite" });
  el.append(style("", model.get("styles")), notice, banner);

  const observer = new MutationObserver(() => nameControls(el.closest(".cs42-app") ?? el));
  const listening = new AbortController(), kernel = model.widget_manager?.kernel;
  let retry;
  (function attach() {
    const app = el.closest(".cs42-app");
    if (!app) { // a view is rendered before it is put in its place
      retry = setTimeout(attach, 20);
      return;
    }
    keepKeystrokes(app, listening.signal);
    clickOnce(app, listening.signal);
    if (kernel) watchKernel(app, notice, kernel, listening.signal);
    watchAnswers(app, banner, model, listening.signal);
    app.addEventListener("keydown", slideToEnd, { capture: true });
    observer.observe(app, { childList: true, subtree: true });
    nameControls(app);
    if (app.matches(".cs42-projected")) project(app);
  })();

  return () => {
    clearTimeout(retry);
    observer.disconnect();
    listening.abort();
  };
}

export default { render };
