import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let `import`: Command = Command(
        name: "import", operands: "SOURCE…", takes: .path,
        summary: "Bring in files, folders and web addresses.",
        details:
            "It reads PDF, EPUB, MOBI, AZW3, FB2, DjVu, CBZ, "
            + "HackerBooks feeds, calibre and beets libraries, CSV and TSV "
            + "(the exports of calibre, Goodreads, LibraryThing, StoryGraph, BookWyrm and Zotero too), "
            + "BibTeX, CSL JSON, LRC, `Artist - Title.txt`, M3U, PLS, XSPF, pyradio lists and Shelf's own JSON. "
            + "MP3, FLAC, Ogg Vorbis, Opus, M4A and WAV files become songs, and an M3U of such files a list. "
            + "Highlights come from a Kindle's `My Clippings.txt`, KOReader's sidecars and exports, and calibre, "
            + "and a whole mounted e-reader can be given as the folder. "
            + "Files stay where they are, and the formats of one book are kept together. "
            + "Importing again changes nothing and keeps your edits.",
        flags: [importTag, copy, documents, skipRemoved, noIndex, dryRun, kind, book, .encoding],
        examples: ["import ~/Books ~/Music", "import books.json radio.m3u --tag new", "import /media/Kindle"],
        json:
            #"{"added","updated","unchanged","problems":[{"source","line","message"}…],"indexed","merged","joined","notes","removed_before","left_removed","passed_over":{EXTENSION:COUNT…},"notices":[text…],"scans":[id…]}"#
    ) { arguments, context in
        var request = ImportRequest(sources: arguments.words.flatMap(Path.expanding))
        request.tags = arguments.values(importTag) ?? []
        request.copiesFiles = arguments.has(copy)
        request.takesDocuments = arguments.has(documents)
        request.skipsRemoved = arguments.has(skipRemoved)
        request.indexes = !arguments.has(noIndex)
        request.isDryRun = arguments.has(dryRun)
        request.encoding = arguments.value(.encoding)
        request.kind = arguments.value(kind).flatMap(Kind.init)
        request.book = arguments.value(book).map { Selection([Query.Argument($0)], to: "import highlights into") }
        let result = try context.session.importing.importSources(request)
        let view: ImportView = ImportView(result: result)
        view.warn(on: context.console, wayToDocuments: "--documents")
        return view.reply
    }

    private static let importTag: Flag = Flag(
        "--tag", "TAG", .label(.tag), "Give every item this tag too.", repeats: true)
    private static let copy: Flag = Flag("--copy", "Keep Shelf's own copy of each book and track.")
    private static let documents: Flag = Flag("--documents", "Take text, Markdown and HTML files as books.")
    private static let skipRemoved: Flag = Flag("--skip-removed", "Do not bring back items that you have removed.")
    private static let noIndex: Flag = Flag("--no-index", "Leave the pages for `index` to do later.")
    private static let dryRun: Flag = Flag("--dry-run", "Say what would happen, and change nothing.")
    private static let book: Flag = Flag(
        "--book", "ITEM", .items([.book]), "The book that a file of highlights belongs to.")
    private static let kind: Flag = Flag("--kind", oneOf: ["book", "song", "station"], "What the rows of a table are.")
}
