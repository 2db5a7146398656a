// The part of Plotly that the page uses. It is undefined until its script has loaded.
declare var Plotly: PlotlyLibrary | undefined;

interface PlotlyLibrary {
  react(canvas: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
  animate(canvas: HTMLElement, frame: { data: object[] }, options: object): Promise<unknown>;
  purge(canvas: HTMLElement): void;
}

/** Plotly adds `on` to an element that it draws in, and removes it when it purges the element. */
interface PlotlyCanvas extends HTMLElement {
  on?(type: "plotly_click", listener: (click: { points: { customdata?: object }[] }) => void): void;
}

/** What Python puts in a `data-plot` attribute. */
interface Figure {
  data: { type: string }[];
  layout: { height?: number; margin: { l: number; r: number } };
}
