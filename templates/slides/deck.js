// Turns the slides. It computes no figure.
"use strict";

const main = document.querySelector("main");

// The room that things take was estimated without the reader's fonts, so a column may have to shrink a little.
function fit(column) {
  const frame = column.parentElement.getBoundingClientRect();
  const spills = () => column.getBoundingClientRect().bottom > frame.bottom + 24 || column.scrollWidth > column.clientWidth + 24;
  for (let zoom = 0.95; zoom > 0.4 && spills(); zoom -= 0.05) for (const piece of column.children) piece.style.zoom = zoom;
}

// A formula appears a line at a press, and then what follows it in its column.
function fragmentsOf(slide) {
  const pieces = slide.querySelectorAll(".formula, .formula ~ *");
  return [...pieces].flatMap((piece) => (piece.matches(".formula") ? [...piece.children] : [piece]));
}

function start() {
  document.body.classList.add("deck");
  main.querySelectorAll(".column").forEach(fit);

  const slides = [...main.children];
  const fragments = slides.map(fragmentsOf);
  let current = 0;
  let shown = 0;
  const show = (slide, count) => {
    [current, shown] = [slide, count];
    slides.forEach((other, index) => other.classList.toggle("now", index === slide));
    fragments[slide].forEach((fragment, index) => fragment.classList.toggle("later", index >= count));
    document.getElementById("place").textContent = `${slide + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${slide + 1}`);
  };
  const onward = () => (shown < fragments[current].length ? show(current, shown + 1) : slides[current + 1] && show(current + 1, 0));
  const back = () => (shown ? show(current, shown - 1) : current && show(current - 1, fragments[current - 1].length));
  const whole = (slide) => show(slide, fragments[slide].length);
  const follow = () => whole(Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), slides.length) - 1);
  const scale = () => main.style.setProperty("--scale", Math.min(innerWidth / 1280, innerHeight / 720));

  const keys = { ArrowRight: onward, ArrowDown: onward, PageDown: onward, " ": onward, ArrowLeft: back, ArrowUp: back, PageUp: back };
  Object.assign(keys, { Home: () => whole(0), End: () => whole(slides.length - 1) });
  addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  let touched = 0;
  addEventListener("touchstart", (event) => (touched = event.touches[0].clientX), { passive: true });
  addEventListener("touchend", (event) => {
    const moved = event.changedTouches[0].clientX - touched;
    if (Math.abs(moved) > 60) (moved < 0 ? onward : back)();
  });
  addEventListener("click", (event) => {
    const button = event.target.closest(".turn button");
    if (button) (button.id === "back" ? back : onward)();
    else if (getSelection().isCollapsed) (event.clientX < innerWidth / 4 ? back : onward)();
  });
  // Two quick clicks are two turns, and select no word.
  addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  addEventListener("hashchange", follow);
  addEventListener("resize", scale);
  document.querySelector(".turn").hidden = false;
  scale();
  follow();
}

// The font decides what fits.
document.fonts.load('1em "Page Maths"').finally(start);
