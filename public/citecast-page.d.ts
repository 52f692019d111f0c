/** The build writes this module. It fetches the page's WebAssembly and starts it. */
export default function start(): Promise<unknown>;
