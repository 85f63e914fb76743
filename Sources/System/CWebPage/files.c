// The assembler takes the files in. SwiftPM's own embedding writes an array literal, which is slow to compile.
#include "shim.h"

#define WEB_FILES(X) \
    X(index, "index.html") \
    X(signIn, "sign-in.html") \
    X(icon, "icon.svg") \
    X(baseStyle, "base.css") \
    X(main, "main.js") \
    X(api, "api.js") \
    X(dom, "dom.js") \
    X(favourite, "favourite.js") \
    X(reveal, "reveal.js") \
    X(signInForm, "sign-in-form.js") \
    X(router, "router.js") \
    X(routes, "routes.js") \
    X(signInAgain, "sign-in.js") \
    X(turns, "turns.js") \
    /* The library */ \
    X(libraryAdd, "library/add.js") \
    X(libraryBook, "library/book.js") \
    X(libraryBooks, "library/books.js") \
    X(libraryEndless, "library/endless.js") \
    X(libraryFavourites, "library/favourites.js") \
    X(libraryFormsStyle, "library/forms.css") \
    X(libraryHeadings, "library/headings.js") \
    X(libraryHome, "library/home.js") \
    X(libraryJudging, "library/judging.js") \
    X(libraryListingStyle, "library/listing.css") \
    X(libraryNotes, "library/notes.js") \
    X(libraryOutcome, "library/outcome.js") \
    X(librarySearch, "library/search.js") \
    X(librarySections, "library/sections.js") \
    X(libraryShelving, "library/shelving.js") \
    X(libraryTiles, "library/tiles.js") \
    X(libraryUploads, "library/uploads.js") \
    /* The reader */ \
    X(readerBars, "reader/bars.js") \
    X(readerBlocks, "reader/blocks.js") \
    X(readerBook, "reader/book.js") \
    X(readerColumn, "reader/column.js") \
    X(readerDevice, "reader/device.js") \
    X(readerFinding, "reader/finding.js") \
    X(readerFlow, "reader/flow.js") \
    X(readerInput, "reader/input.js") \
    X(readerJoins, "reader/joins.js") \
    X(readerMarking, "reader/marking.js") \
    X(readerNote, "reader/note.js") \
    X(readerPaint, "reader/paint.js") \
    X(readerPanel, "reader/panel.js") \
    X(readerPanels, "reader/panels.js") \
    X(readerPlace, "reader/place.js") \
    X(readerPoints, "reader/points.js") \
    X(readerStyle, "reader/reader.css") \
    X(readerView, "reader/reader.js") \
    X(readerSelecting, "reader/selecting.js") \
    X(readerSheets, "reader/sheets.js") \
    X(readerTrouble, "reader/trouble.js") \
    /* Music */ \
    X(musicAlbum, "music/album.js") \
    X(musicAlbums, "music/albums.js") \
    X(musicBar, "music/bar.js") \
    X(musicListing, "music/listing.js") \
    X(musicLockScreen, "music/lock-screen.js") \
    X(musicLongList, "music/long-list.js") \
    X(musicLyrics, "music/lyrics.js") \
    X(musicStyle, "music/music.css") \
    X(musicParts, "music/parts.js") \
    X(musicPlayback, "music/playback.js") \
    X(musicQueue, "music/queue.js") \
    X(musicRemote, "music/remote.js") \
    X(musicShelfPlayer, "music/shelf-player.js") \
    X(musicSong, "music/song.js") \
    X(musicSongs, "music/songs.js") \
    X(musicStations, "music/stations.js")

// This also tells the build that the object depends on each file.
#define EXISTS(label, name) &&__has_include(name)
#if !(1 WEB_FILES(EXISTS))
#error A file in the list is not in Sources/Server/Page.
#endif

#define EMBED(label, name)                                                                                     \
    __asm__(".pushsection .rodata\nweb_" #label ": .incbin \"" name "\"\nweb_" #label "_end:\n.popsection"); \
    extern const unsigned char web_##label[], web_##label##_end[];
WEB_FILES(EMBED)

#define ENTRY(label, name) {name, web_##label, web_##label##_end},
const WebFile *shelf_web_files(void) {
    static const WebFile files[] = {WEB_FILES(ENTRY){0, 0, 0}};
    return files;
}
