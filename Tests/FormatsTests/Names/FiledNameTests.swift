import Formats
import Testing

@Test(arguments: [
    ("Ana Vell", "Vell"), ("Vell, Ana", "Vell"), ("Vell A. B.", "Vell"), ("ana vell", "vell"), ("ANA VELL", "VELL"),
    ("Bo Tarn Jr.", "Tarn"), ("Bo Tarn, Jr.", "Tarn"), ("Tarn, Jr., Bo", "Tarn"), ("Bo Tarn III", "Tarn"),
    ("Tarn, Bo, 1832-1898", "Tarn"), ("Bo Tarn (editor)", "Tarn"), ("Bo Tarn, PhD", "Tarn"), ("Bo Tarn et al.", "Tarn"),
    ("Ines van der Roe", "Roe"), ("van der Roe, Ines", "Roe"), ("Roe, Ines van der", "Roe"), ("Ines d'Roe", "Roe"),
    ("Mira Le Brandt", "Le Brandt"), ("Mira De la Brandt", "De la Brandt"), ("Van Tarn", "Tarn"),
    ("García Vell, Ana", "García Vell"), ("Ana Vell y Tarn", "Vell y Tarn"), ("Ana Vell-Tarn", "Vell-Tarn"),
    ("Ana Vell, Bo Tarn", "Vell"), ("The Salt Society", "Salt Society"), ("Vell & Sons", "Vell & Sons"),
    ("Kerbside Core Team", "Kerbside Core Team"), ("Salt Works, Inc.", "Salt Works, Inc."), ("Ana Press", "Press"),
    ("Teodor", "Teodor"), ("灯台 花", "灯台 花"), ("김 바다", "김 바다"), ("Анна Велль", "Велль"), (",", ","), ("", ""),
    ("(none)", "(none)"), ("Jr.", "Jr."),
])
func aNameIsFiledUnderItsSurname(name: String, surname: String) {
    #expect(FiledName(name).surname == surname)
}
