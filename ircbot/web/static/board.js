// Asks twice a second whether the board has changed. An unchanged board costs an empty reply.
"use strict";

const INTERVAL = 500;
const PATIENCE = 5000;
const live = document.getElementById("live");
const trouble = document.getElementById("trouble");
let tag = `"${live.dataset.tag}"`;

function warn(words) {
  trouble.textContent = words;
  trouble.hidden = !words;
}

// Returns false once there is nothing more to follow.
async function refresh() {
  const response = await fetch(`${location.pathname}/live`, {
    headers: { "If-None-Match": tag },
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.status === 404) {
    live.replaceChildren();
    warn("The GM has closed this board.");
    return false;
  }
  if (response.status === 200) {
    live.innerHTML = await response.text();
    tag = response.headers.get("ETag");
  } else if (response.status !== 304) {
    throw new Error(response.statusText);
  }
  warn("");
  return true;
}

async function follow() {
  try {
    if (!document.hidden && !(await refresh())) return;
  } catch {
    warn("Out of touch with the table, so this may be old. Trying again.");
  }
  setTimeout(follow, INTERVAL);
}

follow();
