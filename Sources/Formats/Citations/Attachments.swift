import Model
import Support
import TextTools

/// The `file` field, as each program writes it.
///
///     Full Text:files/12/Salt.pdf:application/pdf;Snapshot:C\:\\Zotero\\a.html:text/html    Zotero
///     /home/ana/Salt.pdf;/home/ana/Salt.epub                                               Better BibTeX
///     :Salt.pdf:PDF;draft:old/Salt.pdf:PDF                                                 JabRef
///     :C$\backslash$:/Users/ana/Salt{\_}1.pdf:pdf   :home/ana/Salt.pdf:pdf                 Mendeley
///     :/books/Salt.epub:EPUB, :/books/Salt.pdf:PDF                                         calibre
struct Attachments {
    private static let mostFiles: Int = 100
    /// A shorter name, such as `paper.pdf`, is too common to know a file by without its folder.
    private static let shortestTellingName: Int = 16

    /// Where relative paths may start, the likeliest first. Empty for a list from the web.
    private let folders: [Path]

    /// - Parameter directories: Those that JabRef names in the file.
    init(of source: Source, directories: [String] = []) {
        guard let home = source.path?.absolute.parent else {
            folders = []
            return
        }
        let named: [Path] = directories.prefix(10).map { Path(listed: $0, in: home) }
        folders = (named.filter(\.isFolder) + [home] + named).uniqued()
    }

    /// What `names` reads back. Nil if the path cannot stand in a BibTeX field.
    static func field(for file: ItemFile) -> String? {
        let path: String = file.path.text
        let format: String = file.format.name.filter { $0.isASCII && ($0.isLetter || $0.isNumber) }
        guard path == path.singleLine, !path.contains(where: { "{}".contains($0) }) else { return nil }
        return ":" + path.map { ":;\\".contains($0) ? "\\\($0)" : String($0) }.joined() + ":" + format.uppercased()
    }

    /// The paths and addresses in a field.
    /// - Parameter omitted: What was left out, each completing "left out …".
    static func names(in field: String, omitted: inout [String]) -> [String] {
        var text: String = field.lines.map(\.trimmed).joined(separator: " ")
        if text.contains(#"$\backslash$"#) { text = text.replacing(#"$\backslash$"#, with: "\\") }
        if text.contains(", :") { text = text.replacing(", :", with: ";:") }
        let links: [Bytes] = split(Bytes(text.utf8), at: ";")
        if links[safe: mostFiles]?.trimmed.isEmpty == false {
            omitted.append("the attached files past the first \(mostFiles)")
        }
        return links.prefix(mostFiles).compactMap { link in
            var parts: [Bytes] = split(link.trimmed, at: ":")
            // The colon of a drive or of an address is often not escaped.
            for index in parts.indices.dropLast().reversed()
            where parts[index + 1].first.map("/\\".utf8.contains) == true {
                let lead: String = parts[index].string.lowercased()
                let isDrive: Bool = lead.utf8.count == 1 && (index > 0 || parts.count == 2)
                guard isDrive || ["http", "https", "file"].contains(lead) else { continue }
                parts[index] = link[parts[index].startIndex..<parts.remove(at: index + 1).endIndex]
            }
            // A path that stands alone may hold colons.
            let isBare: Bool = parts.count == 1 || parts[0].first?.equals("/") == true
            let name: Bytes =
                isBare
                ? link.trimmed : parts.count == 2 && !parts[0].isEmpty && parts[0].contains(0x2E) ? parts[0] : parts[1]
            return unescaped(name).nonEmpty
        }
    }

    /// Gives the book a file of each format. The others are named in its detail `attachments`.
    func attach(_ names: [String], to book: inout Item, omissions: inout Omissions, line: Int) {
        var others: [String] = []
        var files: [ItemFile] = []
        for name in names {
            if Address.isWeb(name) {
                if book.url == nil && Address.namesBook(name) { book.url = name } else { others.append(name) }
            } else if folders.isEmpty {
                omissions.add("the attached files, since a list from the web may not name any", at: line)
            } else if FileFormat(of: Path(name)) == .html {
                omissions.add("the snapshots of web pages", at: line)
            } else if let path = locate(name), FileFormat.named(by: path) != nil {
                files.append(ItemFile(path: path))
            } else {
                others.append(name)
            }
        }
        for file in (files.filter(\.path.exists) + files).uniqued(by: \.path) {
            if book.file(ofFormat: file.format) == nil { book.put(file) } else { others.append(file.path.text) }
        }
        book.chooseMainFile()
        guard !others.isEmpty else { return }
        book.details["attachments"] = others.joined(separator: "\n")
        omissions.add(
            "attached files that are no books, are on another computer or repeat a format. `books has:attachments` lists their books",
            at: line)
    }

    /// Where the file is, or else where it should be. Nil for a path of Windows that leads to nothing here.
    func locate(_ name: String) -> Path? {
        guard let first = folders.first, name.utf8.count < 4096 else { return nil }
        let text: String = name.hasPrefix("file://") ? String(name.dropFirst(7)).percentDecoded : name
        let isOnWindows: Bool =
            text.hasPrefix("\\") || text.dropFirst().hasPrefix(":\\") || text.dropFirst().hasPrefix(":/")
        let slashed: String = String(text.map { $0 == "\\" ? "/" : $0 })
        let spellings: [String] =
            text.contains("{") ? [text, TeXText.decode(Bytes(text.utf8))] : [text, slashed].uniqued()
        var candidates: [Path] = spellings.flatMap { spelling in folders.map { Path(listed: spelling, in: $0) } }
        // Mendeley leaves out the first slash.
        let fromRoot: Path? =
            ["home/", "Users/", "media/", "mnt/", "tmp/"].contains(where: text.hasPrefix)
            ? Path("/" + (spellings.last ?? text)) : nil
        candidates += [fromRoot].compactMap(\.self)
        // The files may have been moved together with the list.
        let parts: [Substring] = (spellings.last ?? text).split(separator: "/")
        let shortest: Int = (parts.last?.utf8.count ?? 0) < Self.shortestTellingName ? 2 : 1
        for count in stride(from: min(4, parts.count - 1), through: shortest, by: -1) {
            candidates += folders.map { $0.appending(parts.suffix(count).joined(separator: "/")).absolute }
        }
        if let found = candidates.first(where: { $0.status?.kind == .file }) { return found }
        return isOnWindows ? nil : fromRoot ?? Path(listed: spellings.last ?? text, in: first)
    }

    private static func split(_ text: Bytes, at sign: Unicode.Scalar) -> [Bytes] {
        var isEscaped: Bool = false
        return text.split(maxSplits: mostFiles, omittingEmptySubsequences: false) { byte in
            defer { isEscaped = !isEscaped && byte.equals("\\") }
            return !isEscaped && byte.equals(sign)
        }
    }

    /// Any other backslash is that of a Windows path, or TeX.
    static func unescaped(_ text: Bytes) -> String {
        var rest: Bytes = text.trimmed
        var bytes: [UInt8] = []
        while let byte = rest.popFirst() {
            let isEscape: Bool = byte.equals("\\") && rest.first.map(":;\\$".utf8.contains) == true
            bytes.append(isEscape ? rest.removeFirst() : byte)
        }
        return bytes[...].string
    }
}
