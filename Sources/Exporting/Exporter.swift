import Formats
import Glibc
import LibraryStore
import Model
import Support
import TextTools

/// Writes items out, as the library was at one moment. A file appears whole or not at all.
package struct Exporter {
    package enum Format: String, CaseIterable, Sendable {
        case json, csv, m3u, lrc, feed, files, bibtex, csl, markdown, pdf

        /// The kinds that it can hold.
        package var kinds: [Kind] {
            switch self {
            case .json, .csv: Kind.allCases
            case .m3u: [.station]
            case .lrc: [.song]
            case .feed, .files, .bibtex, .csl, .markdown, .pdf: [.book]
            }
        }
    }

    package struct Report {
        package let itemCount: Int
        package let files: [Path]
        package var notices: [String] = []
        package var problems: [Problem] = []
        /// How many of the items needed no writing, since their files were there already.
        package var presentCount: Int = 0
        /// How many of the entries of a playlist are tracks.
        package var songCount: Int = 0
    }

    private let library: Library
    private let query: Query
    private let overwrites: Bool

    package init(library: Library, query: Query, overwrites: Bool) {
        self.library = library
        self.query = query
        self.overwrites = overwrites
    }

    package func export(_ format: Format, to output: Path, progress: Progress.Handler = { _ in }) throws -> Report {
        guard format != .files else {
            return try copyFiles(of: library.ids(matching: query, kinds: format.kinds), to: output, progress: progress)
        }
        if format == .bibtex || format == .csl {
            return try writeBibliography(by: format == .csl ? .csl : .bibTeX, to: output.absolute, progress: progress)
        }
        return try library.snapshot {
            // Shelf's own export holds the lists themselves.
            let ids: [Int] =
                switch format {
                case .json: try library.ids(matching: query, kinds: format.kinds).sorted()
                case .m3u: try playlist()
                case .lrc: try library.songs(library.idsInListOrder(matching: query, kinds: [.song]), having: "lyrics")
                default: try library.idsInListOrder(matching: query, kinds: format.kinds)
                }
            if format == .lrc {
                return Report(itemCount: ids.count, files: try writeLyrics(of: ids, to: output.absolute))
            }
            try write(output.absolute) { try write(ids, as: format, in: output.absolute.parent, to: $0) }
            // JSON shows by itself what it is.
            if format != .json {
                var log: ExportLog = ExportLog(of: library.folder)
                log.note(output.absolute)
            }
            var report = Report(itemCount: ids.count, files: [output.absolute])
            if format == .m3u { report.songCount = try library.tracks(among: ids).count }
            return report
        }
    }

    /// Tracks count only where the query is about songs or a list, or finds no station.
    private func playlist() throws -> [Int] {
        let stations: [Int] = try library.idsInListOrder(matching: query, kinds: [.station])
        let tests: [Query.Test] = query.terms.filter { !$0.isNegated }.flatMap(\.test.choices)
        let isList: Bool = tests.contains { if case .list = $0 { true } else { false } }
        guard !query.isEmpty, stations.isEmpty || isList || tests.contains(.kind(.song)) else { return stations }
        let all: [Int] = try library.idsInListOrder(matching: query, kinds: [.station, .song])
        let tracks: [Int] = try library.tracks(among: all)
        return try isList ? all.filter(Set(stations + tracks).contains) : stations + library.playingOrder(of: tracks)
    }

    /// Copies one file of each of these books, whatever the query: the first of the preferred formats, or the main one.
    package func copyFiles(
        of ids: [Int], preferring formats: [FileFormat] = [], to folder: Path, progress: Progress.Handler
    ) throws -> Report {
        try BookCopier(library: library, overwrites: overwrites, preferred: formats)
            .copy(ids, to: folder.absolute, progress: progress)
    }

    private func write(_ ids: [Int], as format: Format, in folder: Path, to file: Descriptor) throws {
        var pending: [UInt8] = []
        func emit(_ text: String?) throws {
            pending += (text ?? "").utf8
            guard pending.count > 1 << 18 else { return }
            try file.write(pending)
            pending.removeAll(keepingCapacity: true)
        }
        func emitAll(
            between opening: String, and closing: @autoclosure () throws -> String, _ entry: (Item) throws -> String?
        ) throws {
            try emit(opening)
            try library.forEachItem(ids, withLyrics: true) { try emit(entry($0)) }
            try emit(closing())
        }
        switch format {
        case .json:
            let closing: String = try Archive.closing(
                heard: query.isEmpty ? library.heard().reversed() : [],
                arrangement: library.arrangement(of: query.isEmpty ? nil : ids))
            try emitAll(between: Archive.opening, and: closing) {
                let keys: [String] = try library.citationKeys(ofBook: $0.id)
                let entry: JSON = Archive.entry(for: $0, history: try library.history(of: $0), citationKeys: keys)
                return ($0.id == ids.first ? "\n" : ",\n") + entry.text
            }
        case .csv:
            let kinds = try Kind.allCases.filter { try !library.ids(matching: query, kinds: [$0]).isEmpty }
            let table = TableWriter(
                kinds: Set(kinds.nonEmpty ?? Kind.allCases), hasAudio: try !library.tracks(among: ids).isEmpty)
            try emitAll(between: table.header, and: "", table.row)
        case .m3u: try emitAll(between: M3UWriter.header, and: "", M3UWriter.entry)
        case .feed:
            var feed = FeedWriter(folder: folder)
            try emitAll(between: FeedWriter.header, and: FeedWriter.footer) { feed.entry(for: $0) }
        case .files, .bibtex, .csl, .markdown, .pdf: break
        case .lrc:
            try emitAll(between: "", and: "") { item in
                item.song.map {
                    LRC.text(of: $0.lyrics, title: item.title, artist: $0.artist, album: item.details["album"])
                }
            }
        }
        try file.write(pending)
    }

    /// One file for each song, or the one that was named for a single song.
    private func writeLyrics(of ids: [Int], to output: Path) throws -> [Path] {
        var files: [Path] = []
        if output.fileExtension == "lrc" && !output.isFolder {
            guard ids.count == 1 else {
                throw Failure(
                    .usage, "write \(ids.count.counted("song")) to \(output.name)",
                    because: "an LRC file holds one song", remedy: "Give --output a folder.")
            }
            files = [output]
        } else {
            // Without regard to case, for the disks that have none.
            var taken: Set<String> = []
            try library.forEachItem(ids) { item in
                let name = "\(item.creators.joined().fileName.nonEmpty ?? "_") - \(item.title.fileName.nonEmpty ?? "_")"
                files.append(
                    output.appending(taken.insert(name.folded).inserted ? "\(name).lrc" : "\(name) [\(item.id)].lrc"))
            }
            try output.createFolder()
        }
        for file in files { try checkIsFree(file) }
        var log: ExportLog = ExportLog(of: library.folder)
        for (id, file) in zip(ids, files) {
            try write(file) { try write([id], as: .lrc, in: file.parent, to: $0) }
            log.note(file)
        }
        return files
    }

    private func writeBibliography(by writer: BibliographyWriter, to output: Path, progress: Progress.Handler) throws
        -> Report
    {
        let ids: [Int] = try library.ids(matching: query, kinds: [.book])
        let export: BibliographyExport = BibliographyExport(library: library, writer: writer)
        var count: Int = 0
        try write(output) { count = try export.write(ids, to: $0, progress: progress) }
        var log: ExportLog = ExportLog(of: library.folder)
        log.note(output)
        return Report(
            itemCount: count, files: [output], notices: try library.noticeOfProvisionalKeys(of: ids).map { [$0] } ?? [])
    }

    func write(_ output: Path, _ fill: (Descriptor) throws -> Void) throws {
        // A pipe or a device is written to, never replaced.
        if output.status?.kind == .other { return try fill(Descriptor(output, flags: O_WRONLY)) }
        try checkIsFree(output)
        try output.parent.createFolder()
        try (output.resolved ?? output).replaceKeepingAccess(fill)
    }

    func checkIsFree(_ file: Path) throws(Failure) {
        let isLibrarys = file.resolved?.parent == library.folder.path.resolved && file.name.contains(".sqlite")
        if file.isFolder || isLibrarys {
            throw Failure(
                .file, "write \(file)", because: file.isFolder ? "it is a folder" : "it is part of the library",
                remedy: "Name another file with --output.")
        }
        if file.exists && !overwrites { throw .exists(file) }
    }
}
