import Markup
import Model
import Support
import TextTools

/// An EPUB's archive, and how its files name each other.
final class EPUBFiles {
    let archive: ZipArchive
    private let source: DocumentSource
    /// All the text that opening the book reads counts towards one limit.
    private var textSize: Int = 0
    /// The files that the paths in one referrer were found to name. Most of a chapter's links lead to a few.
    private var resolved: (referrer: String, files: [String: String]) = ("", [:])

    init(_ source: DocumentSource) throws(Failure) {
        self.source = source
        archive = try ZipArchive(source)
    }

    /// The file that an address in `referrer` names, if the archive has it.
    func resolve(_ address: String, from referrer: String) -> (file: String, anchor: String?)? {
        let hash = address.utf8.firstIndex { $0.equals("#") }
        let anchor = hash.map { String(decoding: address.utf8[$0...].dropFirst(), as: UTF8.self) }
        let path = String(decoding: address.utf8[..<(hash ?? address.endIndex)], as: UTF8.self)
        if path.isEmpty { return (referrer, anchor) }
        if resolved.referrer != referrer { resolved = (referrer, [:]) }
        if let file = resolved.files[path] { return (file, anchor) }
        guard Address(reference: path).scheme.isEmpty else { return nil }
        // A `%`, a `#` or a `?` may be meant as it is.
        let withoutQuery = String(decoding: path.utf8.prefix { !$0.equals("?") }, as: UTF8.self)
        if withoutQuery.isEmpty { return (referrer, anchor) }
        func find(_ spelling: String) -> String? { archive.find(Self.name(of: spelling, from: referrer)) }
        let file: String? = find(path.percentDecoded) ?? find(path)
        resolved.files[path] = file
        return (file ?? find(address) ?? find(withoutQuery.percentDecoded)).map { ($0, anchor) }
    }

    func text(of file: String) throws(Failure) -> [UInt8] {
        let bytes = try archive.read(file, limit: .bookText)
        textSize += bytes.count
        try SizeLimit.bookText.check(textSize, reading: source.path.description)
        return bytes
    }

    /// For a file that is only looked into, or read again for each place that is sought in it.
    func uncountedText(of file: String) -> [UInt8]? { try? archive.read(file, limit: .bookText) }

    func document(_ file: String, as kind: LooseMarkup.Kind = .xml) throws(Failure) -> MarkupElement {
        try MarkupElement(text(of: file), as: kind, name: subject(file))
    }

    /// What to call one of its files in a message.
    func subject(_ file: String) -> String { "\(file.quoted) in \(source.path)" }

    /// `..` stops at the archive's top.
    private static func name(of path: String, from referrer: String) -> String {
        let isSlash: (UInt8) -> Bool = { $0.equals("/") || $0.equals("\\") }
        var steps =
            path.utf8.first.map(isSlash) == true ? [] : Array(referrer.utf8.split(whereSeparator: isSlash).dropLast())
        for step in path.utf8.split(whereSeparator: isSlash) where !step.elementsEqual(".".utf8) {
            if step.elementsEqual("..".utf8) { _ = steps.popLast() } else { steps.append(step) }
        }
        return steps.map { String(decoding: $0, as: UTF8.self) }.joined(separator: "/")
    }
}
