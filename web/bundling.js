/** How every page is bundled. The browsers are the oldest that src/device/index.html names. */
export const BUNDLING = { bundle: true, minify: true, target: ["es2022", "safari16.4", "chrome110", "firefox115"] };
