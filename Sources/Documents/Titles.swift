import Support
import TextTools

/// A title from a file's metadata or its name, without the junk that programs leave there.
enum Titles {
    static let longestTitle: Int = 300
    static let longestAuthors: Int = 1000
    private static let fileExtensions: Set<String> = [
        "pdf", "dvi", "ps", "eps", "tex", "doc", "docx", "odt", "rtf", "txt", "xls", "xlsx", "ods", "ppt", "pptx",
        "odp", "indd", "qxd", "qxp", "fm", "pmd", "p65", "cdr", "htm", "html", "xml", "md", "tif", "tiff", "jpg",
        "jpeg", "png", "svg", "tmp", "djvu",
    ]
    /// Folded, and without any number after them.
    private static let placeholders: Set<String> = [
        "untitled", "untitled document", "no title", "title", "unknown", "none", "null", "document", "new document",
        "slide", "presentation", "powerpoint presentation", "layout", "book", "sheet", "scan", "scanned document",
        "print", "sans titre", "sin titulo", "unbenannt", "ohne titel", "dokument", "documento",
    ]
    private static let programPrefixes: [String] = ["microsoft word ", "microsoft powerpoint ", "microsoft excel "]
    private static let placeholderAuthors: Set<String> = [
        "unknown", "none", "null", "author", "user", "owner", "admin", "administrator", "root", "default", "pc",
        "windows user", "microsoft office user", "family given",
    ]

    /// Nil for junk. One that is too long stays so, for its caller to cut and to say so.
    static func fromMetadata(_ field: String) -> String? {
        var title = field.singleLine(atMost: 2 * longestTitle)
        // A generator's name with an empty field after it, as in "SiSU: - The Title".
        let words = title.split(separator: " ", maxSplits: 2)
        if words.count == 3 && words[0].hasSuffix(":") && words[1] == "-" { title = String(words[2]) }
        return isJunk(title) ? nil : title
    }

    /// A title that a person typed into a book's package, and that is therefore trusted more than a PDF's.
    static func fromPackage(_ field: String) -> String? {
        let title = field.singleLine.singleLine(atMost: longestTitle)
        return ["", "unknown", "untitled", "unbekannt", "inconnu(e)", "desconocido"].contains(title.lowercased())
            ? nil : title
    }

    static func authors(fromMetadata field: String) -> String {
        let authors = field.singleLine(atMost: longestAuthors)
        let words = bareWords(of: authors)
        // LaTeX runs a title page's lines together, and the addresses on them into the names.
        let isRunTogether = authors.split(separator: " ").contains { $0.contains("@") && $0.first != "<" }
        return words.isEmpty || isRunTogether || placeholderAuthors.contains(words) ? "" : authors
    }

    /// `the_art-of-war.pdf` is "The art of war".
    static func fromName(of path: Path) -> String {
        let inner = Path(path.stem)
        let name = Array((["fb2", "kepub"].contains(inner.fileExtension) ? inner.stem : path.stem).singleLine)
        let hasSpaces = name.contains(" ") || name.contains("_")
        let spaced = name.indices.map { index -> Character in
            let isInNumber = name[safe: index - 1]?.isNumber == true && name[safe: index + 1]?.isNumber == true
            return name[index] == "_" || (name[index] == "-" && !hasSpaces && !isInNumber) ? " " : name[index]
        }
        let title = String(spaced).singleLine
        return (title.contains(where: \.isUppercase) ? title : title.capitalizingFirst).nonEmpty ?? "Untitled"
    }

    static func isJunk(_ title: String) -> Bool {
        let words = bareWords(of: title)
        let isYearOrSo = title.count <= 4 && title.count > 1 && title.allSatisfy(\.isNumber)
        if isYearOrSo { return false }
        let isPath = title.hasPrefix("/") || title.dropFirst().hasPrefix(":\\") || title.hasPrefix("file:")
        return words.isEmpty || placeholders.contains(words) || isPath || title.contains("\u{FFFD}")
            || fileExtensions.contains(Path(title).fileExtension)
            || (programPrefixes.contains(where: title.lowercased().hasPrefix)
                && title.split(separator: " ")[safe: 2] == "-")
    }

    /// Folded, without digits and punctuation.
    static func bareWords(of text: String) -> String {
        text.folded.split { !$0.isLetter }.joined(separator: " ")
    }
}

extension String {
    /// Bounds a title or label, which a hostile file can make of any length.
    func singleLine(atMost count: Int) -> String { String(unicodeScalars.prefix(count)).singleLine }
}
