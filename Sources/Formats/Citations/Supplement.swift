import Model
import Support
import TextTools

/// What Shelf adds to an entry that it exports: all that reading the usual fields would not give back.
enum Supplement {
    /// - Parameter read: What the entry gives without it.
    static func of(_ book: Item, beyond read: Item, listedFiles: [Path]) -> JSON {
        var members: [JSON.Member] = []
        if read.title != book.title { members.append(JSON.Member("title", JSON(book.title))) }
        if read.creators != book.creators { members.append(JSON.Member("authors", JSON(book.creators))) }
        if read.tags != book.tags { members.append(JSON.Member("tags", JSON(book.tags))) }
        let url: String? = book.url.map(Address.withoutLogin)
        if read.url != url { members.append(JSON.Member("url", JSON(url))) }
        if let names = book.details(differingFrom: read).sorted().nonEmpty {
            members.append(JSON.Member("details", .object(names.map { JSON.Member($0, JSON(book.details[$0])) })))
        }
        if listedFiles != book.files.map(\.path) || book.files.contains(where: { $0.format != FileFormat(of: $0.path) })
        {
            let files: [JSON] = book.files.map { ["format": JSON($0.format.name), "path": JSON($0.path.text)] }
            members.append(JSON.Member("files", .array(files)))
        }
        return .object(members)
    }

    /// - Parameter listedFiles: The paths in the entry's own field.
    static func apply(_ json: JSON, to book: inout Item, listedFiles: [String], from source: Source) {
        book.title = json["title"].string ?? book.title
        if json["authors"].array != nil { book.creators = json["authors"].strings }
        if json["tags"].array != nil { book.tags = json["tags"].strings }
        if json.members?.contains(where: { $0.key == "url" }) == true { book.url = json["url"].string }
        for member in json["details"].members ?? [] { book.details[member.key] = member.value.string }
        guard let folder = source.path?.absolute.parent else {
            for name in [Combination.filesDetail, Combination.coversDetail] { book.details[name] = nil }
            return
        }
        func file(_ text: String, format: FileFormat? = nil) -> ItemFile {
            ItemFile(path: (Path(text).isAbsolute ? Path(text) : folder.appending(text)).absolute, format: format)
        }
        let stated: [ItemFile]? = json["files"].array?.prefix(Item.listLimit).compactMap { entry in
            entry["path"].string.map { file($0, format: FileFormat(archived: entry)) }
        }
        book.setFiles((stated ?? listedFiles.map { file($0) }).uniqued(by: \.format))
    }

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
