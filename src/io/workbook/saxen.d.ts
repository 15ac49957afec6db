// The package has no types. These are the parts that we use.

declare module "saxen" {
  export class Parser {
    on(event: "openTag", listener: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: "closeTag" | "text" | "cdata", listener: (value: string) => void): this;
    parse(xml: string): void;
  }
}
