// Fills in the header, and starts the views.

import { cachesView } from "./caches.js";
import { callsView } from "./calls.js";
import { classesView } from "./classes.js";
import { rowCount, run } from "./data.js";
import { byId, counted, el, fill } from "./dom.js";
import { addView, go, startNavigation } from "./navigation.js";
import { outputView } from "./output.js";
import { timelineView } from "./timeline.js";

function fillHeader() {
  const { program, runtime, seed, is_filtered, ending, omissions } = run;
  const events = counted(rowCount, "event") + (is_filtered ? ", filtered" : "");
  document.title = `${program} · objemu report`;
  byId("program").textContent = program;
  byId("summary").textContent = `objc4-${runtime} · seed ${seed} · ${events}`;
  byId("ending").textContent = `${ending.fault?.[0] ?? "exit"} ${ending.status}`;
  byId("ending").className = ending.status === 0 ? "good" : "bad";
  byId("ending").addEventListener("click", () => go("output"));
  fill(
    byId("notices"),
    omissions.map((text) => el("p", "caveat", text)),
  );
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

fillHeader();
byId("theme").addEventListener("click", switchTheme);
addView("startup", "Start-up", timelineView);
addView("calls", "Calls", callsView);
addView("classes", "Classes", classesView);
addView("caches", "Caches", cachesView);
addView("output", "Output", outputView);
startNavigation(rowCount);
