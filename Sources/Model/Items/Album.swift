/// The songs that share an album's name and its artist. It is worked out from their details, and never stored.
package struct Album: Hashable, Sendable {
    /// Who a compilation is by.
    package static let variousArtists: String = "Various Artists"

    package let name: String
    package let artist: String
    package let year: Int?
    /// In disc and track order.
    package let songs: [Int]

    package init(name: String, artist: String, year: Int?, songs: [Int]) {
        self.name = name
        self.artist = artist
        self.year = year
        self.songs = songs
    }
}

extension Album {
    /// The number of a folder such as `CD 2` or `Disc 1 - Live`, which holds a part of an album.
    package static func disc(inFolderName name: String) -> Int? {
        let name: String = name.lowercased()
        guard let word = ["cd", "disc", "disk"].first(where: name.hasPrefix) else { return nil }
        let digits: Substring = name.dropFirst(word.count).drop { " _-.".contains($0) }.prefix(while: \.isNumber)
        return digits.count <= 2 ? Int(digits) : nil
    }
}
