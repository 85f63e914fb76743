import TextTools

/// What a column of a spreadsheet holds.
enum TableColumn: Hashable {
    case kind, title, authors, moreAuthors, artist, channel, tags, favourite, url, mirrors, file, cover, coverFile
    case lyrics, plainLyrics, description, published, added
    /// The id that the program which wrote the table has for the row.
    case origin
    /// Paths of any kind of file.
    case attachments
    /// From when to when it was read, each time.
    case daysRead
    /// One of an item's details, by its key.
    case detail(String)
    /// Any others, as a JSON object.
    case details
    /// Worked out from other columns, such as a name for sorting, so nothing is lost with it.
    case derived

    /// In the form that `key(of:)` gives. Where a table has two spellings of a column, the earlier one counts.
    private static let spellings: [(TableColumn, String)] = [
        (.kind, "kind"),
        (.title, "title booktitle songtitle videotitle stationname songname trackname tracktitle name titles"),
        (.title, "song book station track titel titre titulo titolo"),
        (.authors, "authors author authorname authornames creators creator writer autor autores auteur autore"),
        (.authors, "primaryauthor authortext autoren auteurs"),
        (.moreAuthors, "additionalauthors coauthors coauthor secondaryauthor secondaryauthors otherauthors"),
        (.artist, "artist artists artistname artistnames performer singer band artista artiste interpret"),
        (.channel, "channel channelname channeltitle"),
        (.tags, "tags tag genre genres category categories keywords subject subjects group groups grouptitle"),
        (.tags, "labels shelves bookshelves exclusiveshelf manualtags automatictags"),
        (.favourite, "favourite favorite favourites favorites isfavourite isfavorite fav starred"),
        (.url, "url streamurl pdfurl videourl stream link address uri urls"),
        (.mirrors, "mirrors mirror"),
        (.file, "file path filepath filename pdf pdffile pdfpath"),
        (.cover, "cover coverurl coverimage image imageurl picture icon logo favicon thumbnail"),
        (.coverFile, "coverfile coverpath"),
        (.lyrics, "lyrics lyric syncedlyrics lrc songtext letra paroles"),
        (.plainLyrics, "plainlyrics"),
        (.description, "description comments comment summary abstract abstractnote synopsis"),
        (.published, "published pubdate publicationdate datepublished releasedate publishdate publisheddate"),
        (.added, "dateadded added addeddate addedon addedat entrydate"),
        (.details, "details"),
        (.detail("album"), "album albumname albumtitle"),
        (.detail("isbn"), "isbn13 eanisbn13 isbn isbn10 upcisbn10 isbns isbn/uid"),
        (.detail("doi"), "doi"),
        (.detail("rating"), "rating myrating stars starrating"),
        (.detail("series"), "series"),
        (.detail("series_index"), "seriesindex seriesnumber"),
        (.detail("publisher"), "publisher verlag"),
        (.detail("year"), "year yearpublished publicationyear jahr erscheinungsjahr annee ano anno"),
        (.detail("original_year"), "originalpublicationyear"),
        (.detail("language"), "language languages sprache"),
        (.detail("pages"), "pages numberofpages pagecount numpages seiten"),
        (.detail("edition"), "edition"),
        (.detail("volume"), "volume vol"),
        (.detail("binding"), "binding"),
        (.detail("country"), "country"),
        (.detail("homepage"), "homepage website"),
        (.detail("bitrate"), "bitrate"),
        (.detail("codec"), "codec"),
        (.detail("notes"), "notes note privatenotes privatecomment"),
        (.detail("review"), "review myreview reviewcontent"),
        (.detail("date_read"), "dateread lastdateread finishdate datefinished readdate"),
        (.detail("date_started"), "datestarted startdate"),
    ]

    private static let byKey: [String: (column: TableColumn, rank: Int)] = Dictionary(
        spellings.flatMap { column, keys in keys.split(separator: " ").map { (String($0), column) } }
            .enumerated().map { ($1.0, (column: $1.1, rank: $0)) }
    ) { first, _ in first }

    /// A heading without case, accents, spacing and decoration: `Author(s):` gives `authors`.
    static func key(of heading: String) -> String {
        heading.utf8.count > 100 ? "?" : heading.folded.filter { !" _-.:()*?".contains($0) }
    }

    static func named(_ key: String) -> (column: TableColumn, rank: Int)? { byKey[key] }
}
