"""The sources that a report can cite, numbered in the order in which it does."""

_SOURCES = {
    "adaboost": "Freund Y, Schapire RE. A decision-theoretic generalization of on-line learning and an "
    "application to boosting. J Comput Syst Sci 1997;55:119–139.",
    "bagging": "Breiman L. Bagging predictors. Mach Learn 1996;24:123–140.",
    "boosting": "Friedman JH. Greedy function approximation: a gradient boosting machine. "
    "Ann Stat 2001;29:1189–1232.",
    "borderline-smote": "Han H, Wang WY, Mao BH. Borderline-SMOTE: a new over-sampling method in imbalanced "
    "data sets learning. Lect Notes Comput Sci 2005;3644:878–887.",
    "calibration": "Van Calster B, McLernon DJ, van Smeden M, Wynants L, Steyerberg EW. Calibration: the "
    "Achilles heel of predictive analytics. BMC Med 2019;17:230.",
    "clopper-pearson": "Clopper CJ, Pearson ES. The use of confidence or fiducial limits illustrated in the "
    "case of the binomial. Biometrika 1934;26:404–413.",
    "delong": "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated "
    "receiver operating characteristic curves: a nonparametric approach. Biometrics 1988;44:837–845.",
    "effective-size": "Korn EL, Graubard BI. Confidence intervals for proportions with small expected number "
    "of positive counts estimated from survey data. Surv Methodol 1998;24:193–201.",
    "firth": "Firth D. Bias reduction of maximum likelihood estimates. Biometrika 1993;80:27–38.",
    "forest": "Breiman L. Random forests. Mach Learn 2001;45:5–32.",
    "holm": "Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat 1979;6:65–70.",
    "kappa": "Fleiss JL, Cohen J, Everitt BS. Large sample standard errors of kappa and weighted kappa. "
    "Psychol Bull 1969;72:323–327.",
    "knn": "Cover TM, Hart PE. Nearest neighbor pattern classification. IEEE Trans Inf Theory 1967;13:21–27.",
    "likelihood-ratios": "Simel DL, Samsa GP, Matchar DB. Likelihood ratios with confidence: sample size "
    "estimation for diagnostic test studies. J Clin Epidemiol 1991;44:763–770.",
    "logistic-penalised": "Friedman J, Hastie T, Tibshirani R. Regularization paths for generalized linear "
    "models via coordinate descent. J Stat Softw 2010;33:1–22.",
    "mcnemar": "McNemar Q. Note on the sampling error of the difference between correlated proportions or "
    "percentages. Psychometrika 1947;12:153–157.",
    "nadeau-bengio": "Nadeau C, Bengio Y. Inference for the generalization error. "
    "Mach Learn 2003;52:239–281.",
    "net-benefit": "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction "
    "models. Med Decis Making 2006;26:565–574.",
    "newcombe": "Newcombe RG. Confidence intervals for an effect size measure based on the Mann–Whitney "
    "statistic. Part 2: asymptotic methods and evaluation. Stat Med 2006;25:559–573.",
    "obuchowski": "Obuchowski NA. Nonparametric analysis of clustered ROC curve data. "
    "Biometrics 1997;53:567–578.",
    "predictive-values": "Mercaldo ND, Lau KF, Zhou XH. Confidence intervals for predictive values with an "
    "emphasis to case–control studies. Stat Med 2007;26:2170–2183.",
    "riley": "Riley RD, Snell KIE, Ensor J, et al. Minimum sample size for developing a multivariable "
    "prediction model: part II, binary and time-to-event outcomes. Stat Med 2019;38:1276–1296.",
    "scikit-learn": "Pedregosa F, Varoquaux G, Gramfort A, et al. Scikit-learn: machine learning in Python. "
    "J Mach Learn Res 2011;12:2825–2830.",
    "smote": "Chawla NV, Bowyer KW, Hall LO, Kegelmeyer WP. SMOTE: synthetic minority over-sampling "
    "technique. J Artif Intell Res 2002;16:321–357.",
    "stack": "Wolpert DH. Stacked generalization. Neural Netw 1992;5:241–259.",
    "stard": "Bossuyt PM, Reitsma JB, Bruns DE, et al. STARD 2015: an updated list of essential items for "
    "reporting diagnostic accuracy studies. BMJ 2015;351:h5527.",
    "svm": "Cortes C, Vapnik V. Support-vector networks. Mach Learn 1995;20:273–297.",
    "tree": "Breiman L, Friedman JH, Olshen RA, Stone CJ. Classification and Regression Trees. "
    "Belmont, CA: Wadsworth; 1984.",
    "tripod": "Collins GS, Moons KGM, Dhiman P, et al. TRIPOD+AI statement: updated guidance for reporting "
    "clinical prediction models that use regression or machine learning methods. BMJ 2024;385:e078378.",
    "youden": "Youden WJ. Index for rating diagnostic tests. Cancer 1950;3:32–35.",
}


class Citations:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def __call__(self, source: str) -> str:
        """The mark to put after the words, with the space before it: " [3]"."""
        return f"\N{NO-BREAK SPACE}[{self._numbers.setdefault(source, len(self._numbers) + 1)}]"

    def of_model(self, model: str) -> str:
        """Nothing for a textbook model."""
        source = "stack" if model.startswith("stack") else model
        return self(source) if source in _SOURCES else ""

    def cited(self) -> list[str]:
        return [_SOURCES[source] for source in self._numbers]
