import Formats
import Model
import Support
import TextTools

/// What the user says about an item. Nil leaves a field alone, and an empty value clears it.
package struct ItemFields {
    package var title: String?
    package var creators: [String]?
    package var tags: [String]?
    package var url: String?
    /// Set by `EditingUseCases.setFile`.
    package internal(set) var file: ItemFile??
    package private(set) var lyrics: Lyrics?
    /// What was left out of the lyrics.
    package private(set) var notices: [String] = []
    private var credits: String?
    /// What the file or the lyrics say themselves, for parts that the user leaves out.
    var suggested: (title: String?, creators: [String], album: String?) = (nil, [], nil)

    package init() {}

    /// - Parameter text: Plain, or with LRC time stamps.
    package mutating func setLyrics(_ text: String) throws(Failure) {
        try SizeLimit.lyrics.check(text.utf8.count, reading: "the lyrics")
        let contents = LRC.parse(text)
        if contents.isPastLimit { try SizeLimit.lyrics.check(.max, reading: "the lyrics") }
        lyrics = contents.lyrics
        notices = contents.omissions.remarks.map { "The lyrics: \($0)" }
        credits = contents.creditsDetail
        suggested = (contents.title, contents.artist.map { [$0] } ?? [], contents.album)
    }

    /// In the form that `setLyrics` reads.
    package static func editableText(of lyrics: Lyrics) -> String { LRC.text(of: lyrics) }

    /// What a new item still needs, after `takeSuggestions`.
    package func missing(for kind: Kind) -> [Item.Field] {
        let required: [(field: Item.Field, isGiven: Bool)] = [
            (.title, title?.singleLine.isEmpty == false),
            (.creators, kind != .song || creators?.first?.singleLine.isEmpty == false),
            (.url, kind != .station || url?.trimmed.isEmpty == false),
            (.lyrics, kind != .song || lyrics != nil),
        ]
        return required.filter { !$0.isGiven }.map(\.field)
    }

    package mutating func takeSuggestions() {
        title = title ?? suggested.title
        creators = creators ?? suggested.creators.nonEmpty
    }

    var given: Set<Item.Field> {
        let fields: [(Item.Field, Bool)] = [
            (.title, title != nil), (.creators, creators != nil), (.url, url != nil), (.lyrics, lyrics != nil),
        ]
        return Set(fields.filter(\.1).map(\.0))
    }

    func apply(to item: inout Item) {
        if let title { item.title = title }
        if let creators { item.creators = creators }
        if let tags { item.tags = tags }
        if let url { item.url = url }
        if let file { item.book?.file = file }
        if let lyrics { item.song?.lyrics = lyrics }
        if let album = suggested.album { item.details["album"] = album }
        if let credits { item.details["credits"] = credits }
    }
}
