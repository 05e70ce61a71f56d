// Runs in the page, and times what a reader waits for: from a gesture to the figure, repainted.

const longTasks = [];
new PerformanceObserver((list) => {
  longTasks.push(...list.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** The time at which the figure, once it is up to date again, has been painted. */
async function repainted(figure) {
  await new Promise((resume) => {
    const observer = new MutationObserver(() => {
      if (figure.ariaBusy === "false") resume(observer.disconnect());
    });
    observer.observe(figure, { attributeFilter: ["aria-busy"] });
  });
  await new Promise(requestAnimationFrame);
  // An ordinary timer would queue behind whatever the page has left for after the paint.
  return scheduler.postTask(() => performance.now(), { priority: "user-blocking" });
}

/** Make a change through the control that a reader would use. */
function apply(change) {
  const [[name, value]] = Object.entries(change);
  const field = document.querySelector(`[name="${name}"]`);
  if (field) {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  } else {
    const link = document.querySelector("a[data-load]");
    link.search = new URLSearchParams(change);
    link.click();
  }
}

async function timeChanges(figure, changes, pauses) {
  const times = [];
  for (const change of changes) {
    await pause(pauses[times.length % pauses.length]);
    const [began, done] = [performance.now(), repainted(figure)];
    apply(change);
    times.push((await done) - began);
  }
  return times;
}

/** Each edit types in some cells of a matrix at once, so that it is a chain again. */
async function timeEdits(figure, edits, pauses) {
  const times = [];
  for (const cells of edits) {
    await pause(pauses[times.length % pauses.length]);
    const [began, done] = [performance.now(), repainted(figure)];
    for (const [row, column, value] of cells) {
      const cell = figure.querySelector(`[data-row="${row}"][data-column="${column}"]`);
      cell.value = value;
      cell.dispatchEvent(new Event("input", { bubbles: true }));
    }
    times.push((await done) - began);
  }
  return times;
}

function timeNext(figure, type) {
  return new Promise((resolve) => {
    const time = async ({ timeStamp }) => resolve((await repainted(figure)) - timeStamp);
    addEventListener(type, time, { once: true, capture: true });
  });
}

window.stopwatch = { longTasks, timeChanges, timeEdits, timeNext };
