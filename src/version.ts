/** The build defines it, so that no bundle carries all of package.json. */
declare const BUILD_VERSION: string | undefined;

export const VERSION: string = typeof BUILD_VERSION === "string" ? BUILD_VERSION : "unbuilt";
