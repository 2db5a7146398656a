// Draws the figures that Python made. Until Plotly is here, and in print, their SVG twins show.
import { engine } from "./engine.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true, showTips: false };
let loading;

/** Parsing Plotly would hold up the worker's start, so it waits until that is under way. */
function loadPlotly() {
  loading ??= new Promise((onload) => {
    function loadIfFree() {
      if (!engine.latest || (engine.latest.status === "loading" && !engine.latest.isUnderWay))
        return;
      engine.removeEventListener("status", loadIfFree);
      const src = new URL("../vendor/plotly/plotly-basic.min.js", import.meta.url);
      document.head.append(
        Object.assign(document.createElement("script"), { src, onload, onerror: onload }),
      );
    }
    engine.addEventListener("status", loadIfFree);
    loadIfFree();
  });
  return loading;
}

/** Draws what is visible in `root` and not yet drawn. A selected dot emits "action". */
export async function drawPlots(root) {
  if (!window.Plotly) await loadPlotly();
  if (!window.Plotly) return;
  const waiting = [...root.querySelectorAll("[data-plot]:not(:has(.drawn))")];
  await Promise.all(waiting.filter((holder) => holder.offsetWidth > 0).map(draw));
}

export function erasePlots(root) {
  for (const canvas of root.querySelectorAll(".drawn")) {
    Plotly.purge(canvas);
    canvas.remove();
  }
}

async function draw(holder) {
  const colours = new Map();
  const { data, layout } = JSON.parse(holder.dataset.plot, (key, value) => {
    if (/text|name/.test(key) || !/^var\(--[\w-]+\)$/.test(value) || Array.isArray(value))
      return value;
    if (!colours.has(value)) colours.set(value, resolveColour(value));
    return colours.get(value);
  });
  // A narrow page shrinks the SVG twin, but Plotly's text keeps its size and needs the room.
  if (!holder.classList.contains("square")) holder.style.minHeight = `${layout.height ?? 260}px`;
  const canvas = Object.assign(document.createElement("div"), { className: "drawn" });
  holder.append(canvas);
  await Plotly.newPlot(canvas, data, { ...layout, height: undefined }, CONFIG);
  canvas.on?.("plotly_click", ({ points: [{ customdata: detail }] }) => {
    if (detail) holder.dispatchEvent(new CustomEvent("action", { detail, bubbles: true }));
  });
}

function resolveColour(variable) {
  const probe = document.createElement("meta");
  probe.style.color = variable;
  document.head.append(probe);
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  erasePlots(document);
  drawPlots(document);
});
