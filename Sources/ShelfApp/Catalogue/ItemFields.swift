import Formats
import Importing
import Model
import Support
import TextTools

/// What the user says about an item. Nil leaves a field alone, and an empty value clears it.
package struct ItemFields {
    package var title: String?
    package var creators: [String]?
    package var tags: [String]?
    package var url: String?
    /// Set by `EditingUseCases.setDetails`.
    package internal(set) var details: [DetailEdit] = []
    /// Set by `EditingUseCases.setFile`.
    package internal(set) var file: ItemFile??
    /// Set by `EditingUseCases.addFile`.
    var addedFiles: [ItemFile] = []
    package var removedFormats: [FileFormat] = []
    package var mainFormat: FileFormat?
    /// A picture, of which the library keeps a copy.
    package var cover: Path??
    /// What the main file says about itself, for a new book.
    var described: Item?
    var printedOrigins: [OriginRecord] = []
    /// Those that stand in the files.
    private(set) var notes: [(file: Path, notes: ImportedNotes)] = []
    /// Those that were taken from a book's file.
    private(set) var guessed: Set<Item.Field> = []
    package private(set) var lyrics: Lyrics?
    /// What was left out of the lyrics, or is the matter with a file.
    package internal(set) var notices: [String] = []
    private var credits: String?
    /// What the file or the lyrics say themselves, for parts that the user leaves out.
    var suggested: (title: String?, creators: [String], album: String?) = (nil, [], nil)

    package init() {}

    /// - Parameter text: Plain, or with LRC time stamps.
    package mutating func setLyrics(_ text: String) throws(Failure) {
        try SizeLimit.lyrics.check(text.utf8.count, reading: "the lyrics")
        let contents = LRC.parse(text)
        if contents.isPastLimit { try SizeLimit.lyrics.check(.max, reading: "the lyrics") }
        lyrics = contents.lyrics
        notices = contents.omissions.remarks.map { "The lyrics: \($0)" }
        credits = contents.creditsDetail
        suggested = (contents.title, contents.artist.map { [$0] } ?? [], contents.album)
    }

    /// Takes a file as the main one, with what it says of its book.
    mutating func take(_ finding: FileInspector.Finding) {
        file = finding.file
        suggested = (finding.title, finding.authors, nil)
        described = finding.item
        printedOrigins = finding.printedOrigins
    }

    /// Takes what was found in a file besides the book.
    mutating func takeNotesAndRemarks(of finding: FileInspector.Finding) {
        let calibre: Parsed = finding.calibreNotes
        notes += (finding.notes + calibre.notes).map { (finding.file.path, $0) }
        notices += (finding.remarks + calibre.problems.map(\.message)).map {
            "\(finding.file.path.name.singleLine): \($0)"
        }
        notices += calibre.notices
    }

    /// In the form that `setLyrics` reads.
    package static func editableText(of lyrics: Lyrics) -> String { LRC.text(of: lyrics) }

    /// What a new item still needs, after `takeSuggestions`.
    package func missing(for kind: Kind) -> [Item.Field] {
        let required: [(field: Item.Field, isGiven: Bool)] = [
            (.title, title?.singleLine.isEmpty == false),
            (.creators, kind != .song || creators?.first?.singleLine.isEmpty == false),
            (.url, kind != .station || url?.trimmed.isEmpty == false),
            (.lyrics, kind != .song || lyrics != nil),
        ]
        return required.filter { !$0.isGiven }.map(\.field)
    }

    package mutating func takeSuggestions() {
        if described != nil { guessed.formUnion(Set<Item.Field>([.title, .creators]).subtracting(given)) }
        title = title ?? suggested.title
        creators = creators ?? suggested.creators.nonEmpty
    }

    var given: Set<Item.Field> {
        let fields: [(Item.Field, Bool)] = [
            (.title, title != nil), (.creators, creators != nil), (.url, url != nil), (.lyrics, lyrics != nil),
        ]
        return Set(fields.filter(\.1).map(\.0))
    }

    /// A new item, with what its file says where the user has said nothing.
    func draft(_ kind: Kind) throws -> Item {
        var fields: ItemFields = self
        fields.takeSuggestions()
        var draft: Item = Item(title: "", content: .blank(kind))
        draft.tags = described?.tags ?? []
        draft.details = described?.details ?? [:]
        try fields.apply(to: &draft)
        return draft
    }

    func apply(to item: inout Item) throws {
        if let title { item.title = title }
        if let creators { item.creators = creators }
        if let tags { item.tags = tags }
        if let url { item.url = url }
        let old: Item? = file != nil || cover != nil || !addedFiles.isEmpty ? item : nil
        try applyFiles(to: &item)
        if let cover { item.picture = Picture(path: cover) }
        if let old { item.exchangeSpares(since: old) }
        if let lyrics { item.song?.lyrics = lyrics }
        if let album = suggested.album { item.details["album"] = album }
        if let credits { item.details["credits"] = credits }
        try DetailEdit.apply(details, to: &item)
    }

    /// An author is never split, though `Ana Vell, Bo Tarn` is just how two are shown.
    package mutating func remarkOnJoinedAuthors() {
        for name in creators ?? [] {
            let parts: [Substring] = name.replacing(" and ", with: "&").split { ",;&".contains($0) }
            guard parts.count > 1, parts.allSatisfy({ $0.split(separator: " ").count > 1 }) else { continue }
            notices.append(
                "\(name.singleLine.quoted) is kept as one author. For several, give each by itself, as `help edit` shows."
            )
        }
    }

    /// With what was remarked on them.
    package mutating func takeDetails(of other: ItemFields) {
        details = other.details
        notices += other.notices
    }

    private func applyFiles(to item: inout Item) throws {
        let title: String = item.title
        var action: String { "change \(title.quoted)" }
        for format in removedFormats.uniqued() {
            item.removeFile(ofFormat: try item.existingFile(ofFormat: format, to: action).format)
        }
        if let file {
            // A file of a format that the book has takes that one's place. Any other takes the main file's.
            if file.flatMap({ item.file(ofFormat: $0.format) }) == nil { item.removeFile(ofFormat: item.mainFormat) }
            if let file {
                item.put(file)
                item.makeMain(file.format)
            }
        }
        let hadFiles = item.mainFile != nil
        for file in addedFiles {
            // The same file in a new place is no second one.
            if let present = item.file(ofFormat: file.format), present.path != file.path,
                file.hash == nil || present.hash != file.hash
            {
                throw Failure(
                    .duplicate, action, because: "it has \(file.format.withArticle) already, \(present.path)",
                    remedy:
                        "To replace that, add --remove-file \(file.format.name). For another edition, use `add book --file F`."
                )
            }
            item.put(file)
        }
        if !hadFiles { item.chooseMainFile() }
        if let mainFormat { item.makeMain(try item.existingFile(ofFormat: mainFormat, to: action).format) }
    }
}
