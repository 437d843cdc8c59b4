// The pages build only HTML elements, so a selector finds one: of its tag, if it begins with one.

type Found<Selector> = Selector extends keyof HTMLElementTagNameMap
  ? HTMLElementTagNameMap[Selector]
  : Selector extends `${infer Tag extends keyof HTMLElementTagNameMap}${"." | "["}${string}`
    ? HTMLElementTagNameMap[Tag]
    : HTMLElement;

interface ParentNode {
  querySelector<Selector extends string>(selector: Selector): Found<Selector> | null;
  querySelectorAll<Selector extends string>(selector: Selector): NodeListOf<Found<Selector>>;
}

interface Element {
  closest<Selector extends string>(selector: Selector): Found<Selector> | null;
}
