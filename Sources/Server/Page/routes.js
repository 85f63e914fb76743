// Every view. Its module is loaded when it is first shown.

/** @type {import("./router.js").Route[]} */
export const routes = [
  // The library
  { path: "", place: "#/", load: () => import("./library/home.js") },
  { path: "favourites", place: "#/", load: () => import("./library/favourites.js") },
  { path: "books", place: "#/books", load: () => import("./library/books.js") },
  { path: "books/index", place: "#/books", load: () => import("./library/headings.js") },
  { path: "books/*", place: "#/books", load: () => import("./library/book.js") },
  { path: "search", load: () => import("./library/search.js") },
  { path: "add", place: "#/add", load: () => import("./library/add.js") },

  // The reader
  { path: "read/*", place: "#/books", load: () => import("./reader/reader.js") },

  // Music
  { path: "songs", place: "#/songs", load: () => import("./music/songs.js") },
  { path: "songs/albums", place: "#/songs", load: () => import("./music/albums.js") },
  { path: "songs/albums/*", place: "#/songs", load: () => import("./music/album.js") },
  { path: "songs/*", place: "#/songs", load: () => import("./music/song.js") },
  { path: "stations", place: "#/stations", load: () => import("./music/stations.js") },
  { path: "stations/*", place: "#/stations", load: () => import("./music/stations.js") },
  { path: "remote", load: () => import("./music/remote.js") },
];
