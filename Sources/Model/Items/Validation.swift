import Support
import TextTools

extension Item {
    /// The most characters in a title, name or tag.
    package static let nameLimit: Int = 2000
    /// The most tags, authors or mirrors of one item.
    package static let listLimit: Int = 1000
    /// The most bytes in an address.
    package static let addressLimit: Int = 8192

    /// The item as the library would keep it: every text safe and tidy, and every required part there.
    package func validated() throws(Failure) -> Item {
        var item = self
        item.title = try name(title, called: "title")
        guard !item.title.isEmpty else { throw refusal("it has no title", "Give it one.") }
        item.creators = try names(creators, as: LabelRole(creatorOf: kind))
        // Commas separate tags wherever they are typed or exported, so none may hold one.
        item.tags = try names(tags.flatMap { $0.utf8.contains(0x2C) ? Self.split(tags: $0) : [$0] }, as: .tag)
        item.details = details.reduce(into: [:]) { details, detail in
            if let key = detail.key.singleLine.nonEmpty { details[key] = detail.value.tidyLines.nonEmpty }
        }
        item.editedDetails = Set(editedDetails.compactMap(\.singleLine.nonEmpty))
        item.url = url?.singleLine.nonEmpty
        item.picture.url = picture.url.map(\.singleLine).flatMap { Address.isWeb($0) ? $0 : nil }
        item.video?.description = video?.description.tidyLines ?? ""
        if let station = item.station {
            let mirrors = station.mirrors.map(\.singleLine).filter { $0 != station.url && Address.isStream($0) }
            item.station?.mirrors = Array(mirrors.uniqued().prefix(Self.listLimit))
        }
        if let song = item.song {
            guard !song.artist.isEmpty else { throw refusal("it has no artist", "Give it one.") }
            item.song?.lyrics = try validated(song.lyrics)
        }
        if let others = book?.otherFiles.nonEmpty {
            guard book?.file != nil else { throw refusal("none of its files is the main one", "Choose one.") }
            guard Set(files.map(\.format)).count == files.count else {
                throw refusal("it has two files of one format", "Make one of them a book of its own.")
            }
            item.book?.otherFiles = others.sorted { $0.format.name < $1.format.name }
        }
        try item.checkAddress()
        return item
    }

    package static func split(tags: String) -> [String] {
        tags.unicodeScalars.split(separator: ",").compactMap { String($0).singleLine.nonEmpty }
    }

    private func validated(_ lyrics: Lyrics) throws(Failure) -> Lyrics {
        try SizeLimit.lyrics.check(lyrics.text.utf8.count, reading: "the lyrics of \(title.quoted)")
        let text = lyrics.text.tidyLines
        guard !text.isEmpty else {
            guard song?.audio != nil else { throw refusal("it has no lyrics", "Give it at least one line.") }
            return Lyrics(text: "")
        }
        let lines = lyrics.timedLines.map {
            Lyrics.TimedLine(milliseconds: $0.milliseconds, text: $0.text.tidyLines.lines.joined(separator: " "))
        }
        return Lyrics(text: text, timedLines: lines)
    }

    private func checkAddress() throws(Failure) {
        guard let url = url?.nonEmpty else {
            if kind == .station || kind == .video { throw refusal("it has no address", "Give it one.") }
            return
        }
        if url.utf8.count > Self.addressLimit {
            throw refusal("its address is longer than \(Self.addressLimit.grouped) bytes", "Check it.", kind: .limit)
        }
        if kind == .station && !Address.isStream(url) {
            throw refusal(
                "\(Address.withoutPassword(url).quoted) is not the address of a network stream",
                "Give one that begins with http://, https://, mms://, rtsp:// or rtmp://.")
        }
        if kind != .station && !Address.isWeb(url) {
            throw refusal(
                "\(Address.withoutPassword(url).quoted) is not a web address",
                "Give one that begins with http:// or https://.")
        }
    }

    private func name(_ text: String, called noun: String) throws(Failure) -> String {
        guard text.utf8.count <= Self.nameLimit || text.unicodeScalars.count <= Self.nameLimit else {
            throw refusal(
                "its \(noun) is longer than \(Self.nameLimit.grouped) characters, the limit", "Shorten it.",
                kind: .limit)
        }
        return text.singleLine
    }

    private func names(_ texts: [String], as role: LabelRole) throws(Failure) -> [String] {
        let noun: String = role.rawValue
        guard texts.count <= Self.listLimit else {
            throw refusal("it has more than \(Self.listLimit.grouped) \(noun)s, the limit", "Give fewer.", kind: .limit)
        }
        let names = try texts.map { text throws(Failure) in try name(text, called: noun) }.filter { !$0.isEmpty }
        return names.count > 1 ? names.uniqued(by: role.key) : names
    }

    private func refusal(_ reason: String, _ remedy: String, kind failure: Failure.Kind = .invalid) -> Failure {
        let subject = title.quoted == "".quoted ? "a \(kind)" : "the \(kind) \(title.quoted)"
        return Failure(failure, "keep \(subject)", because: reason, remedy: remedy)
    }
}
