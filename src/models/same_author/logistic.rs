//! Logistic regression, with which each detector learns its weights from the corpus at hand.

use nalgebra::{DMatrix, DVector};

use crate::corpus::Ragged;

/// The penalty on the squared weights of standardised features. It keeps a small corpus from certainty.
const RIDGE: f64 = 1.0;
const NEWTON_STEPS: usize = 10;
const SWEEPS: usize = 300;
/// A standardised feature is held within this, so that one oddity cannot decide alone.
const FURTHEST: f64 = 5.0;

pub(crate) struct Logistic {
    /// Each feature's mean, and the inverse of its standard deviation.
    scales: Vec<(f64, f64)>,
    /// The intercept comes last.
    weights: DVector<f64>,
}

impl Logistic {
    /// `None` unless there are examples of both classes. The classes weigh the same, whatever their sizes.
    pub(crate) fn fit(yes: &Ragged<f32>, no: &Ragged<f32>) -> Option<Self> {
        Self::fit_monotone(yes, no, 0)
    }

    /// The same, where none of the first `lowering` features may raise the odds.
    pub(crate) fn fit_monotone(yes: &Ragged<f32>, no: &Ragged<f32>, lowering: usize) -> Option<Self> {
        let class_weight = yes.len().min(no.len()) as f64;
        let width = yes.rows().zip(no.rows()).next()?.0.len();
        let scale = |feature: usize| {
            let values = || yes.rows().chain(no.rows()).map(|row| f64::from(row[feature]));
            let count = (yes.len() + no.len()) as f64;
            let mean = values().sum::<f64>() / count;
            let spread = (values().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
            (mean, if spread > 1e-6 { 1.0 / spread } else { 0.0 })
        };
        let mut model = Self { scales: (0..width).map(scale).collect(), weights: DVector::zeros(width + 1) };
        let mut inputs = Vec::new();
        for _ in 0..NEWTON_STEPS {
            let mut gradient = &model.weights * RIDGE;
            let mut hessian = DMatrix::from_diagonal_element(width + 1, width + 1, RIDGE);
            for (class, label) in [(yes, 1.0), (no, 0.0)] {
                let weight = class_weight / class.len() as f64;
                for features in class.rows() {
                    let chance = sigmoid(model.log_odds(features));
                    inputs.clear();
                    inputs.extend(model.inputs(features));
                    for (column, &input) in inputs.iter().enumerate() {
                        gradient[column] += weight * (chance - label) * input;
                        for row in column..=width {
                            hessian[(row, column)] += weight * chance * (1.0 - chance) * input * inputs[row];
                        }
                    }
                }
            }
            hessian.fill_upper_triangle_with_lower_triangle();
            model.descend(gradient, &hessian, lowering);
        }
        Some(model)
    }

    /// Newton's step within the bounds, found one weight at a time.
    fn descend(&mut self, mut gradient: DVector<f64>, hessian: &DMatrix<f64>, lowering: usize) {
        for feature in (0..gradient.len()).cycle().take(SWEEPS * gradient.len()) {
            let most = if feature < lowering { -self.weights[feature] } else { f64::INFINITY };
            let step = (-gradient[feature] / hessian[(feature, feature)]).min(most);
            self.weights[feature] += step;
            gradient.axpy(step, &hessian.column(feature), 1.0);
        }
    }

    /// The log of how much likelier the features are under "yes" than under "no".
    pub(crate) fn log_odds(&self, features: &[f32]) -> f64 {
        self.inputs(features).zip(self.weights.as_slice()).map(|(input, weight)| input * weight).sum()
    }

    fn inputs(&self, features: &[f32]) -> impl Iterator<Item = f64> {
        let standardise = |(&value, &(mean, scale)): (&f32, &(f64, f64))| {
            ((f64::from(value) - mean) * scale).clamp(-FURTHEST, FURTHEST)
        };
        features.iter().zip(&self.scales).map(standardise).chain([1.0])
    }
}

pub(crate) fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_are_the_ratio_of_class_frequencies_whatever_the_class_sizes() {
        // The feature is on in 3 of 4 of one class and in 1 of 5 of the other. The second one is constant.
        let class =
            |count: u32, on: u32, of: u32| (0..count).map(|n| [f32::from(n % of < on), 7.0]).collect();
        let model = Logistic::fit(&class(4000, 3, 4), &class(20_000, 1, 5)).unwrap();
        assert!((model.log_odds(&[1.0, 7.0]) - (0.75_f64 / 0.2).ln()).abs() < 0.01);
        assert!((model.log_odds(&[0.0, 9.0]) - (0.25_f64 / 0.8).ln()).abs() < 0.01);
    }

    #[test]
    fn a_lowering_feature_gets_no_weight_where_the_data_would_have_it_raise_the_odds() {
        let class = |on: u32| (0..400).map(|n| [f32::from(n % 4 < on)]).collect();
        let rise = |yes, no| {
            let model = Logistic::fit_monotone(&class(yes), &class(no), 1).unwrap();
            model.log_odds(&[1.0]) - model.log_odds(&[0.0])
        };
        assert_eq!(rise(3, 1), 0.0);
        assert!((rise(1, 3) + 9.0_f64.ln()).abs() < 0.05);
    }

    #[test]
    fn separable_classes_give_finite_odds_and_one_class_gives_no_model() {
        let [yes, no] = [1.0, 0.0].map(|feature| (0..500).map(|_| [feature]).collect());
        assert!(Logistic::fit(&yes, &Ragged::default()).is_none());
        assert!((3.0..10.0).contains(&Logistic::fit(&yes, &no).unwrap().log_odds(&[1.0])));
    }
}
