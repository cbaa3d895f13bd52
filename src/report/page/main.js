// Fills in the header, and starts the views.

import { cachesView } from "./caches.js";
import { callsView } from "./calls.js";
import { classesView } from "./classes.js";
import { deathRows, eventCount, run } from "./data.js";
import { button, byId, counted, el, fill } from "./dom.js";
import { addView, go, goToEvent, startNavigation } from "./navigation.js";
import { outputView } from "./output.js";
import { timelineView } from "./timeline.js";
import { countUnrecorded, isWhole, recorded } from "./unrecorded.js";

function fillHeader() {
  const { program, runtime, seed, choices, ending, omissions } = run;
  const events = counted(eventCount, recorded("event"));
  document.title = `${program} · objemu report`;
  byId("program").textContent = program;
  byId("summary").textContent = `objc4-${runtime} · seed ${seed} · ${events}`;
  byId("ending").textContent = `${ending.death?.kind ?? "exit"} ${ending.status}`;
  byId("ending").className = ending.status === 0 ? "good" : "bad";
  byId("ending").addEventListener("click", () => go("output"));
  const filtering = `Events were chosen with ${choices.join(" ")}. Not recorded: ${counted(countUnrecorded(), "event")}.`;
  const caveats = choices.length > 0 && !isWhole ? [filtering, ...omissions] : omissions;
  fill(byId("notices"), [
    ending.death &&
      el(
        "div",
        "caveat death",
        el("p", "cause", ending.death.report.split("\n")[0]),
        button("Show where", () => goToEvent(deathRows[0]), "link"),
      ),
    caveats.length > 0 && el("p", "caveat", caveats.join(" ")),
  ]);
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
startNavigation(run.ending.death ? "calls" : "startup");
