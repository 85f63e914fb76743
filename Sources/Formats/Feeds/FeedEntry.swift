import Model
import Support
import TextTools

/// One book of a feed.
struct FeedEntry {
    struct Fault: Error {
        let message: String
    }

    enum Field {
        case title, authors, tags, pdf, image

        /// In any letter case, with or without the underscore.
        init?(key: String) {
            switch key.lowercased() {
            case "title": self = .title
            case "authors", "author": self = .authors
            case "tags": self = .tags
            case "pdf_url", "pdfurl": self = .pdf
            case "image_url", "imageurl": self = .image
            default: return nil
            }
        }
    }

    private(set) var item: Item = Item(title: "", content: .book(Book()))
    private(set) var hasUnusableCover: Bool = false
    /// Those whose values are objects or arrays, which no detail can hold.
    private(set) var unusedKeys: [String] = []

    /// Copies of a feed differ in their addresses, so those are no part of it.
    var origin: Origin {
        Origin(source: "feed", key: ([item.title] + item.creators).map(\.singleLine.folded).joined(separator: "\n"))
    }

    init(_ entry: JSON, links: LinkResolver) throws(Fault) {
        guard let members = entry.members else {
            throw Fault(message: #"This entry is not a book. Write it as an object: {"title": "…"}."#)
        }
        for member in members where member.value != .null {
            switch Field(key: member.key) {
            case .title: item.title = try Self.text(of: member)
            case .authors: item.book?.authors = try Self.list(in: member, splitting: AuthorNames.split)
            case .tags: item.tags = try Self.list(in: member) { $0.fields(separatedBy: ",") }
            case .pdf: try setPDF(Self.text(of: member), links: links)
            case .image where member.value.string == nil: hasUnusableCover = true
            case .image: setCover(member.value.string?.trimmedByScalar ?? "", links: links)
            case nil where member.value.scalarText == nil:
                if member.value.array?.isEmpty != true { unusedKeys.append(member.key) }
            case nil: item.details[member.key] = (member.value.string ?? member.value.scalarText)?.nonEmpty
            }
        }
        if item.title.isEmpty { throw Fault(message: #"This book has no title. Give it a "title"."#) }
    }

    private mutating func setPDF(_ link: String, links: LinkResolver) throws(Fault) {
        guard !link.isEmpty else { return }
        switch links.resolve(link) {
        case .web(let address): item.book?.url = address
        case .file(let path): item.book?.file = ItemFile(path: path)
        case nil: throw Fault(message: LinkResolver.refusal(ofBookAt: link))
        }
    }

    private mutating func setCover(_ link: String, links: LinkResolver) {
        guard !link.isEmpty else { return }
        switch links.resolve(link) {
        case .web(let address): item.picture.url = address
        case .file(let path): item.picture.path = path
        case nil: hasUnusableCover = true
        }
    }

    private static func text(of member: JSON.Member) throws(Fault) -> String {
        guard member.value.bool == nil, let text = member.value.scalarText else {
            throw Fault(message: "The value of \(member.key.quoted) is not text. Write it as one string.")
        }
        return text
    }

    /// The elements of an array are already apart, so they are never split.
    private static func list(in member: JSON.Member, splitting split: (String) -> [String]) throws(Fault) -> [String] {
        if let text = member.value.string {
            if text.utf8.count <= SizeLimit.line.bytes { return split(text) }
            throw Fault(message: "The value of \(member.key.quoted) is larger than \(SizeLimit.line). Shorten it.")
        }
        guard let values = member.value.array, values.allSatisfy({ $0 == .null || $0.scalarText != nil }) else {
            throw Fault(
                message: "The value of \(member.key.quoted) is not text. Write it as a string or an array of strings.")
        }
        return values.compactMap { $0.scalarText?.nonEmpty }
    }
}

extension JSON {
    fileprivate var scalarText: String? {
        switch self {
        case .string(let value): value.trimmedByScalar
        // Programs that know only one kind of number write the year 2019.0.
        case .number: double.flatMap { Int(exactly: $0) }.map { String($0) } ?? text
        case .integer, .bool: text
        case .null, .array, .object: nil
        }
    }
}
