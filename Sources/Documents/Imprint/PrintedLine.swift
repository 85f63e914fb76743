import Support
import TextTools

/// A line of a book's first pages, and what its wording says of a number that stands in it or after it.
struct PrintedLine {
    private static let imprintCues: [String] = cues(
        """
        ©,copyright,all rights reserved,published by,first published,printed in,printed by,library of congress,cataloging,\
        cataloguing,catalogue record,p cm,includes index,includes bibliographical,licensed under,creative commons,\
        alle rechte,impressum,nationalbibliothek,tous droits,dépôt légal,derechos reservados,depósito legal,\
        diritti riservati,direitos reservados,alle rechten,удк,ббк,права защищены,版权,版權,発行,무단
        """)
    private static let claimCues: [String] = cues(
        "©,all rights reserved,alle rechte,tous droits,derechos reservados,diritti riservati,direitos reservados")
    private static let otherWorkCues: [String] = cues(
        """
        originally published,previously published,previous edition,earlier edition,original edition,original title,\
        original isbn,translation of,translated from,reprinted from,reprint of,adapted from,based on,excerpt,excerpted,\
        also available,also by,companion,sequel,see,cf,review of,reviewed,erratum,correction to,corrigendum,comment on,\
        reply to,data,dataset,datasets,supplementary,supplemental,original article,set,series,acm isbn,cited in,\
        originalausgabe,gesamtwerk,titre original,título original,titolo originale
        """)
    private static let ownCitationCues: [String] = cues(
        "cite this,cite as,how to cite,citation,link to this,reference format,citer cet")
    private static let referenceHeadings: [String] = cues(
        """
        references,reference list,references and notes,notes and references,references cited,bibliography,\
        select bibliography,selected bibliography,works cited,literature cited,literature,further reading,\
        recommended reading,suggested reading,reading list,sources,literatur,literaturverzeichnis,quellen,bibliographie,\
        références,referencias,referências,bibliografía,bibliografia,литература,список литературы,参考文献,참고문헌
        """)
    private static let otherBookHeadings: [String] = cues(
        """
        also by,also from,also available,also in,also of interest,by the same,other books,other titles,other works,books by,\
        more books,more from,related titles,related books,titles in,in this series,in the series,in the same series,\
        forthcoming,coming soon,you may also,praise for,books received,book review,book reviews,vom selben autor,\
        weitere titel,bereits erschienen,du même auteur,del mismo autor,dello stesso autore
        """)
    private static let contentsHeadings: [String] = cues(
        "contents,inhalt,inhaltsverzeichnis,sommaire,matières,índice,indice,содержание,оглавление,目录,目次")
    /// What may stand beside a label to say which edition the number is for.
    private static let qualifiers: Set<String> = Set(
        """
        e ebook book print printed online electronic digital pdf epub mobi kindle hardback hardcover paperback softcover \
        cloth hbk pbk ebk hb pb trade edition version this the is article paper http https dx www
        """.split(separator: " ").map(String.init))

    /// With plain hyphens, spaces and digits.
    let bytes: [UInt8]

    init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }

    init(_ text: String) {
        guard !text.utf8.allSatisfy({ $0 < 0x80 }) else {
            bytes = Array(text.utf8)
            return
        }
        var plain: String.UnicodeScalarView = String.UnicodeScalarView()
        for scalar in text.unicodeScalars {
            switch scalar.value {
            case 0xAD, 0x2010...0x2015, 0x2212, 0xFE63: plain.append("-")
            case 0xA0, 0x2000...0x200A, 0x202F, 0x3000: plain.append(" ")
            case 0x200B...0x200F, 0x2060: break
            case 0xFF01...0xFF5E: plain.append(Unicode.Scalar(UInt8(scalar.value - 0xFEE0)))
            default: plain.append(scalar)
            }
        }
        bytes = Array(String(plain).utf8)
    }

    /// Whether it is of the kind that a copyright page has.
    var isImprint: Bool { has(Self.imprintCues) }
    /// As `© Ana Vell` and `Copyright 2011` do.
    var claimsCopyright: Bool {
        let words: [String] = words
        return has(Self.claimCues) || (words.first == "copyright" && words.prefix(3).contains { Int($0) != nil })
    }
    var namesOtherWork: Bool { has(Self.otherWorkCues) }
    /// As in `Cite this article as:`, after which a citation is of the paper itself.
    var announcesOwnCitation: Bool { has(Self.ownCitationCues) }
    var headsOtherBooks: Bool { words.count <= 10 && has(Self.otherBookHeadings) }
    /// Whether a label after it would stand by itself.
    var isBare: Bool { words.allSatisfy { Self.qualifiers.contains($0) || $0.utf8.allSatisfy(\.isDigit) } }
    /// Whether it is written as a sentence is, and not as a name or a running head.
    var isProse: Bool { tokens.count { $0.first?.isLowercase == true && !$0.hasPrefix("http") } >= 4 }

    var headsContents: Bool { words.count <= 4 && has(Self.contentsHeadings) }

    var headsReferences: Bool {
        let heading: String = words.drop { $0.utf8.allSatisfy(\.isDigit) }.joined(separator: " ")
        return Self.referenceHeadings.contains { $0.trimmed == heading }
    }

    /// Whether its sentence plainly goes on in the next line.
    var runsOn: Bool {
        guard let last = tokens.last else { return false }
        return ",:;([".contains(last.last ?? " ") || ["at", "in", "as", "see", "from", "under", "with"].contains(last)
    }

    /// As an entry in a list of references or a footnote is written: `[3] `, or `3. ` and then a name with an initial
    /// or a journal's year.
    var isNumberedEntry: Bool {
        let tokens: [Substring] = tokens
        guard let first = tokens.first, first.contains(where: \.isNumber) else { return false }
        if first.hasPrefix("[") { return true }
        guard first.count <= 4, !first.contains(where: \.isLetter) else { return false }
        let isPunctuated: Bool = tokens.dropFirst().dropLast().contains { $0.last == "," || $0.last == "." }
        return tokens.prefix(4).contains(where: Self.isInitial)
            || (isPunctuated && tokens.contains(where: Self.isCitedYear))
    }

    /// `Vell, A.`, `et al.` or `(2011).`
    var isCitation: Bool {
        let tokens: [Substring] = tokens
        if isNumberedEntry || has([" et al "]) { return true }
        if tokens.first?.last == ",", tokens[safe: 1].map(Self.isInitial) == true { return true }
        return tokens.contains { token in
            token.count == 7 && token.first == "(" && Int(token.dropFirst().prefix(4)) != nil && token.last != ")"
        }
    }

    var words: [String] {
        let spaced: [UInt8] = bytes.map { $0 < 0x80 && !$0.isASCIILetterOrDigit ? 0x20 : $0 }
        return String(decoding: spaced, as: UTF8.self).lowercased().split(separator: " ").map(String.init)
    }

    private var tokens: [Substring] { String(decoding: bytes, as: UTF8.self).split(separator: " ") }

    private func has(_ cues: [String]) -> Bool {
        let text: [UInt8] = Array(" \(words.joined(separator: " ")) ".utf8)
        return cues.contains { text.contains(run: $0) }
    }

    private static func isInitial(_ token: Substring) -> Bool {
        token.first?.isUppercase == true && token.dropFirst().first == "."
    }

    /// `(2011)` or `2011;12:45`
    private static func isCitedYear(_ token: Substring) -> Bool {
        let rest: Substring = token.drop { $0 == "(" }
        let digits: Substring = rest.prefix { $0.isNumber }
        return digits.count == 4 && rest.dropFirst(4).first == (token.first == "(" ? ")" : ";")
    }

    /// Those in Latin letters match as whole words.
    private static func cues(_ list: String) -> [String] {
        list.split(separator: ",").map { $0.first?.isASCII == true ? " \($0) " : String($0) }
    }
}
