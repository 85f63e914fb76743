/// How far the user has got with a book.
package enum ReadingStatus: String, CaseIterable, Sendable {
    case unread, reading, finished, abandoned
}
