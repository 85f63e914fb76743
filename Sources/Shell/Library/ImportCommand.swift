import Formats
import Importing
import Model
import Search
import Support
import Terminal
import TextTools

extension Command {
    static let `import`: Command = Command(
        name: "import", group: .library, operands: "SOURCE…", takes: .path,
        summary: "Bring in files, folders and web addresses.",
        details:
            "Formats are recognised by their content: PDF, HackerBooks feeds, calibre and beets libraries, CSV and TSV "
            + "(calibre's and Goodreads' too), LRC, `Artist - Title.txt`, M3U, PLS, XSPF, pyradio lists and Shelf's own JSON. "
            + "PDFs stay where they are. Importing again changes nothing and keeps your edits.",
        flags: [importTag, copy, noIndex, dryRun, kind, .encoding],
        examples: ["import ~/Books", "import books.json radio.m3u --tag new"],
        json: #"{"added","updated","unchanged","problems":[{"source","line","message"}…],"indexed"}"#
    ) { arguments, context in
        guard !arguments.words.contains("") else { throw arguments.misuse("one of its sources is an empty name") }
        var options = Importer.Options()
        options.tags = arguments.values(importTag) ?? []
        options.copiesFiles = arguments.has(copy)
        options.isDryRun = arguments.has(dryRun)
        options.reading = ReadingOptions(
            encoding: arguments.value(.encoding), kind: arguments.value(kind).flatMap(Kind.init))
        if let encoding = options.reading.encoding { try TextDecoding.check(encoding: encoding) }
        let report = try context.withProgress {
            try Importer(library: context.library, options: options, progress: $0).run(
                arguments.words.flatMap(Path.expanding))
        }
        var indexed = Indexer.Report()
        if !arguments.has(noIndex) && !options.isDryRun && report.namesPDFs {
            // The books are kept by now, so a failure here is one more problem and not the whole result.
            do { indexed = try context.updateIndex() } catch {
                indexed.problems = [Problem(source: context.folder.pageIndex.description, Failure(error))]
            }
        }
        return ImportView(report: report, indexed: indexed, isDryRun: options.isDryRun).reply(
            reportingOn: context.console)
    }

    private static let importTag: Flag = Flag(
        "--tag", "TAG", .label(.tag), "Give every item this tag too.", repeats: true)
    private static let copy: Flag = Flag("--copy", "Keep Shelf's own copy of each PDF.")
    private static let noIndex: Flag = Flag("--no-index", "Leave the pages for `index` to do later.")
    private static let dryRun: Flag = Flag("--dry-run", "Say what would happen, and change nothing.")
    private static let kind: Flag = Flag("--kind", oneOf: ["book", "song", "station"], "What the rows of a table are.")
}
