import Formats
import Importing
import Model
import Support
import TextTools

extension Flag {
    static let title: Flag = Flag("--title", "T", .text, "The title.", alias: "--name")
    static let author: Flag = Flag("--author", "A", .label(.author), "An author. It is never split.", repeats: true)
    static let artist: Flag = Flag("--artist", "A", .label(.artist), "The artist.")
    static let tag: Flag = Flag("--tag", "TAG", .label(.tag), "A tag, or several with commas between.", repeats: true)
    static let url: Flag = Flag("--url", "U", .text, "The address of the PDF or the stream.")
    static let lyrics: Flag = Flag("--lyrics", "TEXT", .text, "The lyrics, plain or with LRC time stamps.")
    static let file: Flag = Flag("--file", "F", .path, "A book's PDF, or a song's lyrics (- is standard input).")

    /// The flags that describe an item of this kind, for `add` and `edit`.
    static func describing(_ kind: Kind) -> [Flag] {
        switch kind {
        case .book: [title, author, tag, file, url]
        case .song: [title, artist, lyrics, file, tag, encoding]
        case .station, .video: [title, url, tag]
        }
    }
}

/// What the user says about an item. Nil leaves a field alone, and an empty value clears it.
struct ItemFields {
    var title: String?
    var creators: [String]?
    var tags: [String]?
    var url: String?
    var file: ItemFile??
    var lyrics: Lyrics?
    /// What the file itself says, for parts that the user leaves out.
    private(set) var suggested: (title: String?, creators: [String], album: String?) = (nil, [], nil)

    init() {}

    init(_ arguments: Arguments, kind: Kind, context: Context) throws {
        title = arguments.value(.title)
        creators = arguments.values(kind == .song ? .artist : .author)
        tags = arguments.values(.tag)
        url = arguments.value(.url)
        if kind == .book, let path = arguments.value(.file) { try setFile(path, context: context) }
        if kind == .song, let text = try Self.lyricsText(arguments, context: context) { try setLyrics(text) }
    }

    var given: Set<Item.Field> {
        let fields: [(Item.Field, Bool)] = [
            (.title, title != nil), (.creators, creators != nil), (.url, url != nil), (.lyrics, lyrics != nil),
        ]
        return Set(fields.filter(\.1).map(\.0))
    }

    mutating func setFile(_ path: String, context: Context) throws {
        guard !path.isEmpty else {
            file = .some(nil)
            return
        }
        let finding = try FileInspector(library: context.library).examine(Path(path))
        file = finding.file
        suggested = (finding.title, finding.authors, nil)
    }

    mutating func setLyrics(_ text: String) throws(Failure) {
        try SizeLimit.lyrics.check(text.utf8.count, reading: "the lyrics")
        let contents = LRC.parse(text)
        if contents.isPastLimit { try SizeLimit.lyrics.check(.max, reading: "the lyrics") }
        lyrics = contents.lyrics
        suggested = (contents.title, contents.artist.map { [$0] } ?? [], contents.album)
    }

    func apply(to item: inout Item) {
        if let title { item.title = title }
        if let creators { item.creators = creators }
        if let tags { item.tags = tags }
        if let url { item.url = url }
        if let file { item.book?.file = file }
        if let lyrics { item.song?.lyrics = lyrics }
        if let album = suggested.album { item.details["album"] = album }
    }

    private static func lyricsText(_ arguments: Arguments, context: Context) throws -> String? {
        guard let file = arguments.value(.file) else { return arguments.value(.lyrics) }
        guard !arguments.has(.lyrics) else {
            throw arguments.misuse("it has both --lyrics and --file", "Give one of them.")
        }
        let encoding = arguments.value(.encoding)
        if let encoding { try TextDecoding.check(encoding: encoding) }
        guard file == "-" else {
            return file.isEmpty
                ? "" : try TextDecoding.decode(Path(file).read(limit: .lyrics), encoding: encoding, name: file)
        }
        guard context.mode != .script else {
            throw arguments.misuse(
                "standard input holds the commands, so --file - cannot read it", "Use --lyrics, or name a file.")
        }
        if context.canAsk { return try context.console.askForLines("Lyrics:") }
        return try TextDecoding.decode(
            Descriptor.standardInput.readToEnd(limit: .lyrics), encoding: encoding, name: "standard input")
    }
}
