import Model
import Support
import TextTools

/// Writes books as a HackerBooks feed: `header`, an entry for each, and `footer`.
package struct FeedWriter: Sendable {
    package static let header: String = "["
    package static let footer: String = "\n]\n"

    private let folder: Path?
    private var isFirst: Bool = true

    /// - Parameter folder: Where the feed will be saved. Files under it get relative links, and others `file:` ones.
    package init(folder: Path? = nil) { self.folder = folder?.absolute }

    /// Nil for anything but a book. A web address wins over a file, since it also works on another machine.
    package mutating func entry(for item: Item) -> String? {
        guard let book = item.book else { return nil }
        // Other readers of the feed expect strings, so an array is only for names that a string would not keep apart.
        let separators = book.authors.contains { $0.contains(",") } ? ["; "] : [", ", "; "]
        let authors = separators.lazy.map { book.authors.joined(separator: $0) }
            .first { AuthorNames.split($0) == book.authors }
        var members = [
            JSON.Member("title", JSON(item.title)),
            JSON.Member("authors", authors.map(JSON.string) ?? JSON(book.authors)),
            JSON.Member("tags", JSON(item.tags.joined(separator: ", "))),
        ]
        let links = [("pdf_url", book.url, book.file?.path), ("image_url", item.picture.url, item.picture.path)]
        for (key, url, path) in links {
            if let link = url ?? path?.link(from: folder) { members.append(JSON.Member(key, JSON(link))) }
        }
        members += JSON(item.details.filter { FeedEntry.Field(key: $0.key) == nil }).members ?? []
        defer { isFirst = false }
        return (isFirst ? "\n" : ",\n") + JSON.object(members).text
    }
}
