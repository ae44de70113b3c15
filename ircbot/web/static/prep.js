// Keeps what is typed in this browser until it is loaded, and numbers the box's lines.
// It uses nothing newer than Safari 12 has.
"use strict";

const EXPIRED = "This address has expired. Get a new one with !prep: in this browser, your text will be in its box.";
const STORES = ["sessionStorage", "localStorage"];
const byId = (id) => document.getElementById(id);
const box = byId("text");
const gutter = byId("gutter");
const { channel, secondsLeft, mostBytes } = document.querySelector("main").dataset;
const deadline = Date.now() + 1000 * secondsLeft;

// A tab's own text is in its session. The browser's latest is for a new tab, at the next address.
// A browser that blocks cookies throws at the mere mention of either.
function kept(storage, text) {
  const key = `prep in ${channel}`;
  try {
    if (text !== undefined) window[storage].removeItem(key); // If the new does not fit, the old must not return.
    if (text) window[storage].setItem(key, text);
    return window[storage].getItem(key) || "";
  } catch (error) {
    return "";
  }
}

function keep(text) {
  for (const storage of STORES) kept(storage, text);
}

function warn(words) {
  Object.assign(byId("warning"), { textContent: words, hidden: false });
}

function alignGutter() {
  gutter.style.transform = `translateY(${box.clientTop + parseFloat(getComputedStyle(box).paddingTop) - box.scrollTop}px)`;
}

function redraw() {
  gutter.textContent = box.value.split("\n").map((_, place) => place + 1).join("\n");
  alignGutter();
  if (byId("try")) byId("try").disabled = Boolean(box.value.trim());
}

function onChange() {
  keep(box.value);
  redraw();
}

function selectLine(number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1] || "").length);
  box.scrollTop = (number - 3) * parseFloat(getComputedStyle(box).lineHeight);
}

// A proxy would answer a request that is too large with a page of its own.
function onSubmit(event) {
  const form = event.target;
  const held = Array.from(form.querySelectorAll("[name=held]:checked"), (one) => one.value);
  const { size } = new Blob([box.value, ...held, ...form.files.files]);
  if (size > mostBytes) {
    event.preventDefault();
    const [sent, most] = [size, Number(mostBytes)].map((bytes) => bytes.toLocaleString("en"));
    warn(`Nothing was sent. That is ${sent} bytes, and the most at a time is ${most}.`);
    scrollTo(0, 0);
  }
}

function countDown() {
  const minutes = Math.ceil((deadline - Date.now()) / 60000);
  byId("minutes").textContent = minutes;
  byId("expiry").hidden = minutes <= 0;
  if (minutes <= 0) warn(EXPIRED);
}

for (const storage of byId("loaded") ? STORES : []) {
  if (kept(storage) === byId("loaded").textContent) kept(storage, "");
}
// On a slow link, typing can begin before this runs. After a load, another tab's text is in the way.
if (box.value !== box.defaultValue) keep(box.value);
else box.value = kept("sessionStorage") || box.value || (byId("loaded") ? "" : kept("localStorage"));
redraw();
// Another tab may have kept its own since.
addEventListener("pagehide", () => box.value && keep(box.value));
box.addEventListener("input", onChange);
box.addEventListener("scroll", alignGutter);
byId("load").addEventListener("submit", onSubmit);
document.addEventListener("click", ({ target }) => {
  if (target.dataset.line) selectLine(Number(target.dataset.line));
  if (target.id === "try") {
    box.value = byId("example").textContent;
    onChange();
    box.focus();
  }
});
setInterval(countDown, 1000);
