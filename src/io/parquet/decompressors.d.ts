// The package declares only its index, which compiles Wasm as it loads.

declare module "hyparquet-compressors/src/brotli.js" {
  export { decompressBrotli } from "hyparquet-compressors";
}

declare module "hyparquet-compressors/src/lz4.js" {
  export { decompressLz4, decompressLz4Raw } from "hyparquet-compressors";
}
