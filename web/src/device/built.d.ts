// What packing/build.js supplies.

/** The JavaScript that is generated for crates/ezoc-wasm. */
declare module "ezoc-wasm" {
  export default function load(from: { module_or_path: Uint8Array }): Promise<unknown>;
  export function words(lang: string): string;
  export function font(isBold: boolean): Uint8Array<ArrayBuffer>;
  export class Engine {
    static start(): Engine;
    exchange(name: string, request: Uint8Array): Uint8Array<ArrayBuffer>;
    receive(name: string, place: string, lang: string): string;
    chart(lang: string): string;
    pack(): void;
    packMore(lang: string): boolean;
    largeFiles(name: string, place: string, lang: string): string;
    unpack(name: string, place: string, preferZip: boolean, lang: string): string;
    free(): void;
  }
}

/** The worker's script. */
declare const WORKER: string;
