// Every view. Its module is loaded when it is first shown.

/** @type {import("./router.js").Route[]} */
export const routes = [
  // The library

  // The reader

  // Music

];
