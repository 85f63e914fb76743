/// How unlike a word of any language some characters are, in the costs of `Alphabet`.
struct WordShape {
    private struct Sign {
        static let gap: Sign = Sign(" ")

        let scalar: Unicode.Scalar
        let small: Unicode.Scalar
        let isLetter: Bool
        let isCapital: Bool
        let isSmall: Bool

        init(_ scalar: Unicode.Scalar) {
            let properties: Unicode.Scalar.Properties = scalar.properties
            self.scalar = scalar
            isLetter = (properties.isAlphabetic || properties.isGraphemeExtend) && !WordShape.symbols.contains(scalar)
            isCapital = isLetter && properties.isUppercase
            isSmall = isLetter && properties.isLowercase
            small = isCapital ? properties.lowercaseMapping.unicodeScalars.first ?? scalar : scalar
        }

        var isWide: Bool { scalar.value >= 0x3000 }
        var isVowel: Bool { WordShape.vowels.contains(small) }
        var isGlide: Bool { small == "i" || small == "u" }
    }

    private typealias Signs = Set<Unicode.Scalar>

    private static let vowels: Signs = Set("aeiouyàáâãäåæèéêëìíîïòóôõöøùúûüýÿāăąēėęěīįıōőœūůűųơư".unicodeScalars)
    private static let rareLetters: Signs = Set("ŕĺÿïûźģķ".unicodeScalars)
    private static let seldomInside: Signs = Set("ìòù".unicodeScalars)
    private static let beforeVowels: Signs = Set("ãõéíï".unicodeScalars)
    private static let finalForms: Signs = Set("ךםןףץς".unicodeScalars)
    private static let punctuation: Signs = Set("’‘“”„«»–—…\u{A0}¿¡".unicodeScalars)
    private static let joiners: Signs = Set("’´·—…\u{A0}".unicodeScalars)
    private static let usualSymbols: Signs = Set("°·´€£©®™ºªµ№、。，！？：（）「」・،؟".unicodeScalars)
    /// Letters to Unicode only.
    private static let symbols: Signs = Set("ªºµˆˇƒ".unicodeScalars)

    private(set) var cost: Double = 0
    /// Those outside ASCII, in lower case.
    private(set) var letters: [UInt32] = []

    init(_ word: some Sequence<Unicode.Scalar>, isLatin: Bool) {
        let signs: [Sign] = [.gap, .gap] + word.map(Sign.init) + [.gap]
        for index in signs.indices.dropFirst(2).dropLast() {
            let (before, sign, after) = (signs[index - 1], signs[index], signs[index + 1])
            if sign.scalar == "\u{FFFD}" || sign.scalar == "\u{1A}" {
                // A text may have been cut inside its last character.
                cost += after.scalar == " " ? 10 : 20
            } else if sign.scalar.isASCII {
                // It counts because a double-byte encoding may take it for half of a character.
                cost += Alphabet.latinLetterCost
            } else if sign.isLetter {
                letters.append(sign.small.isASCII ? sign.scalar.value : sign.small.value)
                cost += Self.caseCost(signs[index - 2], before, sign, after)
                cost += isLatin ? Self.latinCost(before, sign, after) : Self.scriptCost(before, sign, after)
            } else {
                cost += Self.symbolCost(before, sign, after)
            }
        }
    }

    private static func symbolCost(_ before: Sign, _ sign: Sign, _ after: Sign) -> Double {
        if [.control, .privateUse, .unassigned].contains(sign.scalar.properties.generalCategory) { return 20 }
        let splitsWord: Bool = before.isLetter && after.isLetter && !sign.isWide && !joiners.contains(sign.scalar)
        let alone: Double = punctuation.contains(sign.scalar) ? 2.5 : usualSymbols.contains(sign.scalar) ? 5 : 9
        return alone + (splitsWord ? 5 : 0)
    }

    private static func caseCost(_ earlier: Sign, _ before: Sign, _ sign: Sign, _ after: Sign) -> Double {
        if sign.isCapital { return before.isSmall ? 7 : before.isCapital ? 0.7 : 0 }
        guard sign.isSmall else { return 0 }
        if after.isCapital && after.scalar.isASCII { return 7 }
        return before.isCapital && earlier.isCapital && sign.scalar != "ß" ? 4 : 0
    }

    /// One byte is often a vowel in one encoding and a consonant in the next, as in `moøe` and `moře`.
    private static func latinCost(_ before: Sign, _ sign: Sign, _ after: Sign) -> Double {
        var cost: Double = before.isLetter && !before.scalar.isASCII ? 1 : 0
        if rareLetters.contains(sign.small) || (seldomInside.contains(sign.small) && after.isLetter) { cost += 3 }
        if sign.isVowel {
            if before.isVowel && !before.isGlide && sign.small != "ë" && sign.small != "ï" { cost += 1.5 }
            if after.isVowel && !after.isGlide && !beforeVowels.contains(sign.small) { cost += 1.5 }
        } else if !before.isVowel && !after.isVowel {
            cost += 3.5
        }
        let isMisplaced: Bool =
            switch sign.small {
            case "þ": before.isLetter
            case "ð", "ğ": !before.isLetter
            case "ń": after.isVowel
            default: false
            }
        return cost + (isMisplaced ? 4 : 0)
    }

    private static func scriptCost(_ before: Sign, _ sign: Sign, _ after: Sign) -> Double {
        let latinNeighbours: Int = [before, after].count(where: { $0.isLetter && $0.scalar.isASCII })
        let isMisplaced: Bool = finalForms.contains(sign.scalar) && after.isLetter
        return Double(latinNeighbours) * (sign.isWide ? 3 : 5) + (isMisplaced ? 6 : 0)
    }
}
