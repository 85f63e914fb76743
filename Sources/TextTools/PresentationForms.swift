extension String {
    /// With the letters themselves for the codes that stand for their joined shapes in Arabic and Hebrew.
    package var withoutPresentationForms: String {
        unicodeScalars.reduce(into: "") { text, scalar in
            switch scalar.value {
            case 0xFB1D...0xFDEF, 0xFDF2, 0xFE70...0xFEFC:
                // A vowel sign's form is spelled with a space before it.
                text.unicodeScalars += Normalization.caseFolded.apply(to: String(scalar)).unicodeScalars.drop {
                    $0 == " "
                }
            default: text.unicodeScalars.append(scalar)
            }
        }
    }
}
