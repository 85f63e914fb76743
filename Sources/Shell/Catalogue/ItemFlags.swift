import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Flag {
    static let title: Flag = Flag("--title", "T", .text, "The title.", alias: "--name")
    static let author: Flag = Flag("--author", "A", .label(.author), "An author. It is never split.", repeats: true)
    static let artist: Flag = Flag("--artist", "A", .label(.artist), "The artist.")
    static let tag: Flag = Flag("--tag", "TAG", .label(.tag), "A tag, or several with commas between.", repeats: true)
    static let url: Flag = Flag("--url", "U", .text, "The address of the book or the stream.")
    static let lyrics: Flag = Flag("--lyrics", "TEXT", .text, "The lyrics, plain or with LRC time stamps.")
    static let file: Flag = Flag("--file", "F", .path, "A book's file, or a song's lyrics (- is standard input).")
    static let addFile: Flag = Flag("--add-file", "F", .path, "The book in a further format.", repeats: true)
    static let removeFile: Flag = Flag(
        "--remove-file", "FORMAT", .text, "Take that file from the book. It stays on disk.", repeats: true)
    static let mainFile: Flag = Flag("--main", "FORMAT", .text, "The file to read and search, such as epub.")
    static let cover: Flag = Flag("--cover", "F", .path, "A picture for the book's cover. Shelf keeps a copy.")
    static let set: Flag = Flag(
        "--set", "KEY=VALUE", .detail, "A detail, such as rating=4. An empty value clears it.", repeats: true)

    /// The flags with which `edit` changes an item of this kind.
    static func changing(_ kind: Kind) -> [Flag] {
        describing(kind) + (kind == .book ? [addFile, removeFile, mainFile, cover] : [])
    }

    /// The flags that describe an item of this kind, for `add` and `edit`.
    static func describing(_ kind: Kind) -> [Flag] {
        switch kind {
        case .book: [title, author, tag, file, url]
        case .song: [title, artist, lyrics, file, tag, encoding]
        case .station, .video: [title, url, tag]
        }
    }
}

extension ItemFields {
    /// The reply once they are saved, with a notice of anything that was left out.
    func reply(_ json: @autoclosure @escaping () -> JSON, saying lines: [StyledText], on console: Console) -> Reply {
        console.notice(each: notices)
        return Reply(json().adding(notices.isEmpty ? [:] : ["notices": JSON(notices)])) { console in
            for line in lines { try console.say(line) }
        }
    }

    /// What the flags say.
    init(_ arguments: Arguments, kind: Kind, context: Context) throws {
        self.init()
        title = arguments.value(.title)
        creators = arguments.values(kind == .song ? .artist : .author)
        tags = arguments.values(.tag)
        url = arguments.value(.url)
        if kind == .book, let path = arguments.value(.file) { try context.session.editing.setFile(path, in: &self) }
        for path in arguments.values(.addFile) ?? [] { try context.session.editing.addFile(path, to: &self) }
        removedFormats = (arguments.values(.removeFile) ?? []).map(FileFormat.init(typed:))
        mainFormat = arguments.value(.mainFile).map(FileFormat.init(typed:))
        if let path = arguments.value(.cover) { cover = .some(path.nonEmpty.map { Path($0).absolute }) }
        if kind == .song, let text = try Self.lyricsText(arguments, context: context) { try setLyrics(text) }
    }

    private static func lyricsText(_ arguments: Arguments, context: Context) throws -> String? {
        guard let file = arguments.value(.file) else { return arguments.value(.lyrics) }
        guard !arguments.has(.lyrics) else {
            throw arguments.misuse("it has both --lyrics and --file", "Give one of them.")
        }
        let encoding = arguments.value(.encoding)
        if let encoding { try TextDecoding.check(encoding: encoding) }
        func decoded(_ bytes: [UInt8], name: String) throws -> String {
            let read = try TextDecoding.read(bytes, encoding: encoding, name: name)
            for remark in read.doubts + [read.damage].compactMap(\.self) {
                context.console.notice(StyledText("\(name.singleLine): \(remark)"))
            }
            return read.text
        }
        guard file == "-" else {
            do {
                return file.isEmpty ? "" : try decoded(Path(file).read(limit: .lyrics), name: file)
            } catch let failure as Failure where FileFormat.audioNames.contains(Path(file).fileExtension) {
                throw Failure(
                    failure.kind, failure.action, because: failure.reason,
                    remedy: "--file takes lyrics. `import` adds a song with its audio.")
            }
        }
        guard context.mode != .script else {
            throw arguments.misuse(
                "standard input holds the commands, so --file - cannot read it", "Use --lyrics, or name a file.")
        }
        if context.canAsk { return try context.console.askForLines("Lyrics:") }
        return try decoded(Descriptor.standardInput.readToEnd(limit: .lyrics), name: "standard input")
    }
}
