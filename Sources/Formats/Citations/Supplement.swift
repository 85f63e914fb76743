import Model
import Support
import TextTools

/// What Shelf adds to an entry that it exports: all that reading the usual fields would not give back.
///
/// Other programs keep it while the user edits those fields. So it has their checksums, and gives way to an edit.
struct Supplement {
    private let json: JSON
    private let listedFiles: [String]
    private let sums: [String: String]
    /// The checksums that the parts had when the entry was exported.
    private let exportedSums: [String: JSON]

    /// - Parameters:
    ///   - read: What the entry gives without it.
    ///   - listedFiles: The paths in the entry's own field.
    init(_ json: JSON, beside read: Item, listedFiles: [String]) {
        self.json = json
        self.listedFiles = listedFiles
        sums = Self.sums(of: read, listedFiles: listedFiles)
        exportedSums = Dictionary((json["was"].members ?? []).map { ($0.key, $0.value) }) { _, last in last }
    }

    static func of(_ book: Item, beyond read: Item, listedFiles: [String]) -> JSON {
        var members: [JSON.Member] = []
        if read.title != book.title { members.append(JSON.Member("title", JSON(book.title))) }
        if read.creators != book.creators { members.append(JSON.Member("authors", JSON(book.creators))) }
        if read.tags != book.tags { members.append(JSON.Member("tags", JSON(book.tags))) }
        let url: String? = book.url.map(Address.withoutLogin)
        if read.url != url { members.append(JSON.Member("url", JSON(url))) }
        if listedFiles != book.files.map(\.path.text)
            || book.files.contains(where: { $0.format != FileFormat(of: $0.path) })
        {
            let files: [JSON] = book.files.map { ["format": JSON($0.format.name), "path": JSON($0.path.text)] }
            members.append(JSON.Member("files", .array(files)))
        }
        let names: [String] = book.details(differingFrom: read).sorted()
        let sums: [String: String] = sums(of: read, listedFiles: listedFiles)
        let replaced: [JSON.Member] = (members.map(\.key) + names.map(part(forDetail:))).compactMap { part in
            sums[part].map { JSON.Member(part, JSON($0)) }
        }
        if !names.isEmpty {
            members.append(JSON.Member("details", .object(names.map { JSON.Member($0, JSON(book.details[$0])) })))
        }
        if !replaced.isEmpty { members.append(JSON.Member("was", .object(replaced))) }
        return JSON.object(members).adding(["work": JSON(book.workKey), "sum": JSON(total(of: sums))])
    }

    /// The `workKey` of the book that was exported, if the entry has been edited since.
    var editedWork: String? { json["sum"].string == Self.total(of: sums) ? nil : json["work"].string }

    func apply(to book: inout Item) {
        if let title = value(of: "title")?.string { book.title = title }
        if let authors = value(of: "authors") { book.creators = authors.strings }
        if let tags = value(of: "tags") { book.tags = tags.strings }
        if let url = value(of: "url") { book.url = url.string }
        // The subtitle was written as the end of the title.
        let isSubtitleEdited: Bool = json["title"].string != nil && !isUnedited("title")
        for member in json["details"].members ?? [] where isUnedited(Self.part(forDetail: member.key)) {
            if member.key == "subtitle" && isSubtitleEdited { continue }
            book.details[member.key] = member.value.string
        }
    }

    /// The book's files. Nil if they are to be looked for, as those of any other program's entry are.
    func files(in folder: Path) -> [ItemFile]? {
        func file(_ text: String, format: FileFormat? = nil) -> ItemFile {
            ItemFile(path: Path(text).absolute(from: folder), format: format)
        }
        let stated: [ItemFile]? = value(of: "files")?.array?.prefix(Item.listLimit).compactMap { entry in
            entry["path"].string.map { file($0, format: FileFormat(archived: entry)) }
        }
        return (stated ?? (editedWork == nil ? listedFiles.map { file($0) } : nil))?.uniqued(by: \.format)
    }

    private func value(of part: String) -> JSON? {
        isUnedited(part) ? json.members?.first { $0.key == part }?.value : nil
    }

    private func isUnedited(_ part: String) -> Bool { exportedSums[part]?.string == sums[part] }

    private static func part(forDetail name: String) -> String { "." + name }

    /// One for each part that is not blank.
    private static func sums(of read: Item, listedFiles: [String]) -> [String: String] {
        var parts: [String: [String]] = [
            "title": [read.title], "authors": read.creators, "tags": read.tags, "url": [read.url ?? ""],
            "files": listedFiles,
        ]
        for (name, value) in read.details { parts[part(forDetail: name)] = [value] }
        return parts.compactMapValues { $0.joined(separator: "\n").nonEmpty.map(sum) }
    }

    private static func total(of sums: [String: String]) -> String { sum(of: sums.map { $0 + $1 }.sorted().joined()) }

    private static func sum(of text: String) -> String { String(Digest.of(text).prefix(8)) }

    /// As the value of a BibTeX field: with no brace but those of JSON itself, and nothing that TeX or JabRef acts on.
    static func asField(_ json: JSON) -> String {
        var bytes: [UInt8] = []
        var isInString: Bool = false
        var isEscaped: Bool = false
        for byte in json.text.utf8 {
            let isSecondSpace: Bool = byte.equals(" ") && bytes.last == byte
            if isInString && ("{}%#@".utf8.contains(byte) || isSecondSpace) {
                bytes += (#"\u00"# + String(hex: [byte])).utf8
            } else {
                bytes.append(byte)
            }
            if byte.equals("\"") && !isEscaped { isInString.toggle() }
            isEscaped = !isEscaped && byte.equals("\\")
        }
        return bytes[...].string
    }
}
