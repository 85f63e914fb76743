/// A part of the library that can be browsed by itself.
package enum LibraryPart: Hashable, Sendable {
    /// The names by which the library can be parted.
    package enum Grouping: String, CaseIterable, Sendable { case tag, author, series, album }

    case all, favourites
    /// Everything, from the last that was added.
    case newest
    case kind(Kind)
    case status(ReadingStatus)
    case list(String)
    case named(String, Grouping)
    /// The items that have no such name. Only books can lack an author or a series, and only songs an album.
    case without(Grouping)
    /// Groups of items that were found to look alike, for as long as two of a group are left.
    case duplicates([[Int]])
    /// Those songs that are left of it, as it was when it was worked out.
    case album(Album)
    /// The player knows its songs, and the library does not.
    case queue
}

package struct PartCount: Equatable, Sendable {
    package let part: LibraryPart
    package let count: Int

    package init(_ part: LibraryPart, count: Int) {
        self.part = part
        self.count = count
    }
}
